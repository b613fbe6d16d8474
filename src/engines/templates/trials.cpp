#include "engines/templates/trials.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "ir/walk.h"

namespace predicant::engines::templates {
namespace {

using ir::Integer;
using Status = check::Machine::Status;

constexpr uint64_t steps_of_short_run = 4000;
constexpr uint64_t steps_of_long_run = 3'000'000;
constexpr uint64_t cost_of_starting = 30;
constexpr unsigned runs_a_path = 6;
constexpr uint64_t steps_for_another_run_a_path = 50'000;
constexpr uint64_t longest_array = 8;
constexpr uint64_t visits_between = 5;

/// SplitMix64's finaliser.
uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t bits = a * 0x9E3779B97F4A7C15 + b + 0x632BE59BD9B4E019;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

Integer within(ir::Type type, const Integer& value) {
  return std::clamp(type.is_signed ? value : abs(value), type.min(), type.max());
}

/// The cells of one object, by their number.
int64_t cell_value(uint64_t style, int64_t position) {
  constexpr std::array<uint64_t, 6> spreads{2, 3, 5, 9, 16, 16};
  const uint64_t spread = spreads[mix(style, 1) % spreads.size()];
  const auto lowest = -static_cast<int64_t>(mix(style, 2) % 3 == 0 ? spread / 2 : 0);
  const auto length = static_cast<int64_t>(2 + mix(style, 3) % longest_array);
  const uint64_t order = mix(style, 4) % 8;
  if (order < 4 || position < 0 || position >= length)
    return lowest + static_cast<int64_t>(mix(style, 100 + position) % spread);
  // Ascending, descending or in two ascending parts, with or without repetitions.
  const auto split = static_cast<int64_t>(1 + mix(style, 6) % (length - 1));
  const int64_t first = order == 7 && position >= split ? split : 0;
  if (order == 6) position = length - 1 - position;
  int64_t value = lowest;
  for (int64_t i = first; i <= position; ++i)
    value += static_cast<int64_t>(mix(style, 5) % 2 + mix(style, 200 + i) % 3);
  return value;
}

}  // namespace

uint64_t Trial::all_visits() const {
  uint64_t sum = 0;
  for (const auto& [site, count] : visits) sum += count;
  return sum;
}

Trials::Trials(const ir::Program& program, const std::vector<ir::Site>& watched) : machine_(program, *this) {
  std::set<Integer> constants, cell_constants;
  for (const ir::Function& function : program.functions) {
    watched_.emplace_back(function.locations.size());
    for (const ir::Location& location : function.locations) {
      for (const ir::Edge& edge : location.edges) {
        for (const ir::Expr node : ir::nodes_of(ir::operands_of(edge.statement))) {
          if (!ir::is_comparison(node) || node.value().bit_length() >= 20) continue;
          constants.insert(node.value());
          if (abs(node.value()) > longest_array && !node[0].is(ir::Op::Sum))
            cell_constants.insert(node.value());
        }
      }
    }
  }
  constants_.assign(constants.begin(), constants.end());
  cell_constants_.assign(cell_constants.begin(), cell_constants.end());
  for (const ir::Site site : watched) watched_[site.function][site.location] = true;
}

void Trials::begin(uint64_t seed) {
  seed_ = mix(seed, 0);
  draws_ = 0;
  if (!is_repeating_) read_.clear();
  machine_.restart(*this);
}

Integer Trials::scalar(const Request& request) {
  if (request.choice == ir::Choice::AllocationFailure) return 0;
  // What an observer reads before the program has written it must not shift the later draws.
  const uint64_t bits = mix(seed_, request.site ? ++draws_ : ~uint64_t{request.target.id()});
  const ir::Type type = request.target.type();
  if (type.is_pointer()) return 0;
  if (type.bits == 1) return bits % 2;
  if (seed_ % 16 == 0 && bits % 2 == 0 && !constants_.empty())
    return within(type, constants_[mix(bits, 1) % constants_.size()] + mix(bits, 2) % 3);
  if (seed_ % 4 == 1) return within(type, Integer(bits % (2 * longest_array)) - longest_array / 2);
  return within(type, bits % 8 == 0 ? 0 : mix(bits, 1) % longest_array);
}

check::Choices::Cells Trials::cells(const Request& request) {
  const uint64_t array = mix(seed_, request.site ? ++draws_ : ~uint64_t{request.target.id()});
  return [this, array, type = request.target.type()](const Integer& address) -> Integer {
    if (type.is_pointer()) return 0;
    if (!is_repeating_) read_.emplace(array, address);
    // What the run itself never reads is to agree with it in nothing.
    if (!read_.contains({array, address})) return within(type, Integer(mix(array, address.hash()) % 24) - 8);
    // Cells near the program's constants, such as letters, take branches that small numbers never do.
    if (const uint64_t bits = mix(array, address.hash());
        mix(array, 7) % 3 == 0 && bits % 2 == 0 && !cell_constants_.empty())
      return within(type, cell_constants_[mix(bits, 1) % cell_constants_.size()] + mix(bits, 2) % 3 - 1);
    const Integer offset = address.wrapped(ir::offset_bits, true);
    const Integer position = floor_div(offset, std::max(1, (type.bits + 7) / 8));
    return within(type, cell_value(mix(array, ((address - offset) >> ir::offset_bits).to_int64()),
                                   position.to_int64()));
  };
}

std::vector<Trial> Trials::explore(uint64_t effort, uint64_t first_seed) {
  std::vector<Trial> trials;
  std::unordered_map<uint64_t, unsigned> paths;
  uint64_t most_steps = steps_of_short_run;
  bool any_ends = false;
  for (uint64_t seed = first_seed, spent = 0; spent < effort; ++seed) {
    // With a large constant size, no short run gets past the first loop.
    if (!any_ends && 2 * spent > effort && most_steps == steps_of_short_run && !trials.empty()) {
      most_steps = steps_of_long_run;
      effort += steps_of_long_run;
    }
    Trial trial{seed};
    uint64_t path = 0;
    for (begin(seed); machine_.status() == Status::Running && machine_.steps() < most_steps;
         machine_.step()) {
      const ir::Site site = machine_.site();
      path = path * 0x100000001B3 + site.location;
      if (is_watched(site)) ++trial.visits[site];
    }
    trial.steps = machine_.steps();
    spent += trial.steps + cost_of_starting;
    trial.is_complete = machine_.status() == Status::Ended;
    if (machine_.status() == Status::Violated && machine_.violation().fault != ir::Fault::Unsupported &&
        !machine_.deciding_approximation())
      trial.violation = machine_.violation();
    if (trial.visits.empty()) continue;
    any_ends = any_ends || machine_.status() != Status::Running;
    if (++paths[path] <= std::max<uint64_t>(runs_a_path, effort / steps_for_another_run_a_path))
      trials.push_back(std::move(trial));
  }
  return trials;
}

void Trials::repeat(const Trial& trial, const std::function<void(ir::Site, check::Machine&)>& observe) {
  for (begin(trial.seed); machine_.status() == Status::Running && machine_.steps() < trial.steps;)
    machine_.step();
  is_repeating_ = true;
  std::map<ir::Site, uint64_t> visits;
  for (begin(trial.seed); machine_.status() == Status::Running && machine_.steps() < trial.steps;
       machine_.step()) {
    const ir::Site site = machine_.site();
    if (!is_watched(site)) continue;
    const uint64_t visit = visits[site]++;
    const uint64_t all = trial.visits.at(site);
    if (visit == 0 || visit + 1 == all || mix(seed_, visit) % all < visits_between) observe(site, machine_);
  }
  is_repeating_ = false;
}

}  // namespace predicant::engines::templates
