#include "transform/lower_memory.h"

#include <memory>

#include "ir/build.h"
#include "transform/memory/clone_calls.h"
#include "transform/memory/function_lowering.h"
#include "transform/memory/indirect_calls.h"

namespace predicant::transform {

using namespace ir;
using namespace memory;

namespace {

/// Static objects start as zeros, and all other memory with arbitrary contents.
void initialise_contents(Code& code, Model& model) {
  const auto starts_as_zeros = [](const Block& block) {
    return (block.storage == Storage::Static || block.storage == Storage::Literal) && !block.is_external;
  };
  for (const auto& [slot, region] : model.layout.regions().all()) {
    if (model.layout.blocks().sole_user(region.node) != no_function) continue;
    const std::vector<const Block*>& blocks = model.layout.blocks().in(region.node);
    const bool has_name = blocks.size() == 1 && !blocks[0]->name.empty();
    if (region.array)
      code.emit(Havoc{region.array, Choice::Uninitialised, has_name ? blocks[0]->name : "memory"});
    for (const Scalar& scalar : region.scalars) {
      if (!starts_as_zeros(*scalar.block))
        code.emit(Havoc{scalar.variable, Choice::Uninitialised, scalar.variable.variable().name});
    }
  }
  for (const Block& block : model.layout.blocks().all()) {
    if (starts_as_zeros(block))
      model.contents.fill(code, Layout::start_of(block, block.base), Length::of(block.size.value()),
                          number(0));
  }
}

void initialise(Code& code, const Program& program, Model& model) {
  if (const Expr counter = model.layout.blocks().counter())
    code.assign(counter, number(program.objects.size()));
  initialise_contents(code, model);
  model.extents.initialise(code);
  model.values.initialise(code);
  if (model.watches) LeakChecks::initialise(code, *model.watches);
}

}  // namespace

void lower_memory(Program& program, const MemoryChecks& checks) {
  clone_calls(program);
  analysis::PointsTo points_to(program);
  resolve_indirect_calls(program, points_to, checks.dereferences);
  const auto layout = std::make_shared<const Layout>(program, std::move(points_to), checks);

  Model model(program, *layout, checks);
  for (FunctionId function = 0; function < program.functions.size(); ++function)
    FunctionLowering(program, function, model).run();
  Code::prepend(program, program.start, [&](Code& code) { initialise(code, program, model); });
  program.lower_expression = [layout](Expr expression) { return layout->lower_expression(expression); };
}

}  // namespace predicant::transform
