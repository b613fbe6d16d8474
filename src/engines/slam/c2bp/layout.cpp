#include "engines/slam/c2bp/layout.h"

#include <algorithm>

#include "analysis/loops.h"

namespace predicant::engines::slam::c2bp {
namespace {

// A tag is a location, an edge and a role, from the top down.
constexpr unsigned edge_shift = 2, location_shift = 32;

std::string label_of(ir::LocationId location) {
  return "L" + std::to_string(location);
}

}  // namespace

uint64_t tag_of(const Origin& origin) {
  return uint64_t{origin.site.location} << location_shift | origin.edge << edge_shift |
         static_cast<unsigned>(origin.role);
}

boolean::Procedure lay_out(ProcedureAbstraction& abstraction, const ir::Function& function,
                           std::vector<size_t>& starts) {
  // Dead code stays, so that the procedure assigns all globals about which its function might write.
  const analysis::LoopStructure loops(function);
  std::vector<ir::LocationId> order = loops.order();
  for (ir::LocationId location = 0; location < function.locations.size(); ++location) {
    if (loops.rank(location) == analysis::LoopStructure::none) order.push_back(location);
  }

  std::vector<boolean::Statement> body = abstraction.prologue();
  std::set<ir::LocationId> jumped_to;
  starts.assign(function.locations.size(), 0);
  for (size_t place = 0; place < order.size(); ++place) {
    const ir::LocationId location = order[place];
    const std::vector<ir::Edge>& edges = function.locations[location].edges;
    starts[location] = body.size();
    if (edges.empty()) body.push_back(abstraction.ending(location));
    if (edges.size() > 1) body.push_back(boolean::jump({}));
    for (unsigned edge = 0; edge < edges.size(); ++edge) {
      const size_t first = body.size();
      std::ranges::move(abstraction.statements_of(location, edge), std::back_inserter(body));
      if (edges.size() > 1) {
        body[first].labels = {label_of(location) + "_" + std::to_string(edge)};
        body[starts[location]].destinations.push_back(body[first].labels[0]);
      }
      const ir::LocationId target = edges[edge].target;
      if (edge + 1 == edges.size() && place + 1 < order.size() && order[place + 1] == target) continue;
      body.push_back(boolean::jump({label_of(target)}));
      jumped_to.insert(target);
    }
  }
  for (const ir::LocationId location : jumped_to) body[starts[location]].labels.push_back(label_of(location));
  boolean::Procedure procedure = abstraction.declaration();
  procedure.body = std::move(body);
  return procedure;
}

}  // namespace predicant::engines::slam::c2bp

namespace predicant::engines::slam {

Origin Abstractor::origin_of(unsigned procedure, const boolean::Statement& statement) {
  const auto low = static_cast<uint32_t>(statement.tag);
  return {static_cast<Origin::Role>(low % (1U << c2bp::edge_shift)),
          {procedure, static_cast<ir::LocationId>(statement.tag >> c2bp::location_shift)},
          low >> c2bp::edge_shift};
}

}  // namespace predicant::engines::slam
