#include "check/interpreter.h"

#include <deque>

#include "check/machine/accelerator.h"

namespace predicant::check {
namespace {

/// Hands out the choices of a Run in order.
class RecordedChoices final : public Choices {
 public:
  explicit RecordedChoices(const Run& run) : run_(run) {}

  ir::Integer scalar(const Request& request) override {
    const Run::Value* value = find(request);
    return value != nullptr ? value->scalar : 0;
  }

  Cells cells(const Request& request) override {
    return [value = find(request)](const ir::Integer& index) -> ir::Integer {
      if (value == nullptr) return 0;
      const auto cell = value->cells.find(index);
      return cell != value->cells.end() ? cell->second : 0;
    };
  }

  ir::Integer object(ir::Site site, const ir::Integer& counter) override {
    const Run::Value* value = next_at(site);
    return value != nullptr ? value->scalar : counter;
  }

 private:
  const Run::Value* find(const Request& request) {
    if (request.site) return next_at(*request.site);
    const auto found = run_.initial.find(request.target);
    return found != run_.initial.end() ? &found->second : nullptr;
  }

  const Run::Value* next_at(ir::Site site) {
    const auto found = run_.choices.find(site);
    if (found == run_.choices.end()) return nullptr;
    size_t& used = used_[site];
    return used < found->second.size() ? &found->second[used++] : nullptr;
  }

  const Run& run_;
  std::map<ir::Site, size_t> used_;
};

/// Keeps the first and the last steps of a run.
class StepRecorder {
 public:
  void add(const Trace::Step& step) {
    if (omitted_ == 0 && first_.size() < kept_at_each_end) return first_.push_back(step);
    last_.push_back(step);
    if (last_.size() <= kept_at_each_end) return;
    last_.pop_front();
    ++omitted_;
  }

  /// A trace has only one gap, so the steps since the last one go too.
  void skip(uint64_t steps) {
    omitted_ += last_.size() + steps;
    last_.clear();
  }

  void move_into(Trace& trace) {
    trace.omitted_at = omitted_ != 0 ? first_.size() : 0;
    trace.omitted_steps = omitted_;
    trace.steps = std::move(first_);
    trace.steps.insert(trace.steps.end(), last_.begin(), last_.end());
  }

 private:
  static constexpr size_t kept_at_each_end = 1 << 14;

  std::vector<Trace::Step> first_;
  std::deque<Trace::Step> last_;
  uint64_t omitted_ = 0;
};

Verdict unknown(std::string reason) {
  return {.reason = std::move(reason)};
}

/// The parameter whose guessed target is the object of a memory fault, or holds a value that led to it.
const std::string* guess_behind(const ir::Program& program, const Machine& machine) {
  const ir::Violation& violation = machine.violation();
  const bool is_about_memory =
      violation.fault == ir::Fault::InvalidDereference || violation.fault == ir::Fault::InvalidFree;
  // Neither of these says which object was too small, so any guess may be to blame.
  const bool needs_more_memory = (violation.fault == ir::Fault::BrokenContract &&
                                  violation.message.find("\\valid") != std::string::npos) ||
                                 std::ranges::any_of(machine.inputs(), [](const Trace::Input& input) {
                                   return input.matters && input.origin == "memory outside every object";
                                 });
  if (!is_about_memory && !needs_more_memory) return nullptr;
  for (const ir::Object& object : program.objects) {
    if (object.guessed_for.empty()) continue;
    if (needs_more_memory) return &object.guessed_for;
    const auto came_from_it = [&](const Trace::Input& input) {
      // A pointer that can point to nothing fails without a branch, whether it is held whole or in bytes.
      const bool may_matter = input.matters || input.type.is_pointer() || input.type.bits == 8;
      return may_matter && input.origin == "*" + object.guessed_for;
    };
    if (violation.message.find(object.name) != std::string::npos ||
        std::ranges::any_of(machine.inputs(), came_from_it))
      return &object.guessed_for;
  }
  return nullptr;
}

Verdict judge(const ir::Program& program, const Machine& machine) {
  if (machine.status() == Machine::Status::Ended) {
    return unknown("the counterexample was not confirmed: the run ends without error");
  }
  if (machine.status() != Machine::Status::Violated) {
    return unknown("the counterexample was not confirmed: " + machine.reason());
  }
  const ir::Violation& violation = machine.violation();
  if (violation.fault == ir::Fault::Unsupported) {
    return {.reason = "unsupported: " + violation.message + at_line(violation.position),
            .reaches_unsupported = true};
  }
  if (const std::optional<Origin>& origin = machine.deciding_approximation()) {
    return unknown("a possible violation" + at_line(violation.position) + " depends on " + *origin->name +
                   at_line(*origin->position) + ", which is only approximated");
  }
  if (const std::string* pointer = guess_behind(program, machine)) {
    return unknown("a possible violation" + at_line(violation.position) + " (" + violation.message +
                   ") rests on the guess that " + *pointer +
                   " points to one object; say what it points to, as in `requires \\valid(" + *pointer +
                   " + (0 .. n-1));`");
  }
  return {.kind = Verdict::Kind::False, .trace = {.inputs = machine.inputs(), .violation = violation}};
}

}  // namespace

Verdict replay(const ir::Program& program, const Run& run, const MachineLimits& limits) {
  RecordedChoices choices(run);
  Machine machine(program, choices, limits);
  Accelerator accelerator(program, machine);
  StepRecorder recorder;
  while (machine.status() == Machine::Status::Running) {
    machine.step();
    recorder.add(machine.last_step());
    if (const uint64_t skipped = accelerator.after_step()) recorder.skip(skipped);
  }
  Verdict verdict = judge(program, machine);
  if (verdict.kind == Verdict::Kind::False) recorder.move_into(verdict.trace);
  if (machine.status() == Machine::Status::Violated) verdict.run = std::make_shared<const Run>(run);
  return verdict;
}

ForcedRun follow_forced_run(const ir::Program& program, const MachineLimits& limits) {
  const Run zeros;
  RecordedChoices choices(zeros);
  Machine machine(program, choices, limits);
  Accelerator accelerator(program, machine);
  while (machine.status() == Machine::Status::Running && machine.is_forced()) {
    machine.step();
    accelerator.after_step();
  }
  ForcedRun forced{.steps = machine.steps(), .is_cut = machine.status() == Machine::Status::Cut};
  if (machine.status() == Machine::Status::Violated) forced.verdict = replay(program, zeros);
  if (machine.status() == Machine::Status::Ended && machine.is_forced()) {
    forced.verdict = {.kind = Verdict::Kind::True,
                      .method = "No input decides the course of a run, and that course has no error."};
  }
  return forced;
}

}  // namespace predicant::check
