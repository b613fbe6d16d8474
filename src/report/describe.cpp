#include "report/describe.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "ir/print.h"
#include "report/steps.h"

namespace predicant::report {
namespace {

using ir::Choice;

struct Wording {
  const char* kind;
  const char* phrase;  ///< {0} is the origin and {1} the value.
};

Wording wording_of(Choice choice) {
  switch (choice) {
    case Choice::Input: return {"nondet", "{0}() returns {1}"};
    case Choice::Argument: return {"argument", "{0} starts as {1}"};
    case Choice::Uninitialised: return {"uninitialised", "uninitialised {0} holds {1}"};
    case Choice::AllocationFailure: return {"allocation-failure", "{0}() fails"};
    case Choice::ExternalResult: return {"external-result", "{0}(), which has no body, returns {1}"};
    case Choice::ExternalWrite: return {"external-write", "{0} leaves {1} in memory"};
    case Choice::LibraryInput: return {"library-input", "{0}() yields {1}"};
    case Choice::Volatile: return {"volatile", "volatile {0} reads as {1}"};
    case Choice::Approximation: return {"approximation", "{0} is taken to be {1}"};
    case Choice::Ghost: break;
  }
  return {"ghost", "{0} is {1}"};
}

bool is_worth_showing(const check::Trace::Input& input) {
  if (input.choice == Choice::Ghost) return false;
  if (input.choice == Choice::AllocationFailure) return !input.value.is_zero();
  return input.matters || input.choice == Choice::Input || input.choice == Choice::Argument;
}

Counterexample describe_trace(const check::Trace& trace, const ir::Program& program) {
  Counterexample counterexample{.place = place_of(trace.violation.position),
                                .message = trace.violation.message,
                                .steps = source_steps(trace, program)};
  for (const check::Trace::Input& input : trace.inputs) {
    if (is_worth_showing(input)) counterexample.inputs.push_back(describe(input, program));
  }
  return counterexample;
}

std::array<uint32_t, 2> end_of(const check::Trace& trace, const ir::Program& program) {
  if (trace.steps.empty()) return {};
  const check::Trace::Step& last = trace.steps.back();
  return {last.site.function, program.at(last.site).edges[last.edge].target};
}

std::vector<Invariant> describe_invariants(const check::Verdict& verdict, const ir::Program& program,
                                           bool summaries) {
  std::vector<Invariant> described;
  for (const check::Invariant& invariant : verdict.invariants) {
    const ir::Function& function = program.functions[invariant.site.function];
    if (invariant.is_summary != summaries || function.is_model) continue;
    described.push_back(
        {.place = place_of(invariant.position.known() ? invariant.position : function.position),
         .function = function.name,
         .text = ir::to_c(invariant.formula, program, invariant.site.function, invariant.position.line)});
  }
  std::ranges::sort(described, {}, [](const Invariant& each) {
    return std::tie(each.place.file, each.place.line, each.place.column, each.text);
  });
  return described;
}

}  // namespace

Place place_of(const ir::Position& position) {
  return {std::string(position.file), position.line, position.column};
}

Input describe(const check::Trace::Input& input, const ir::Program& program) {
  const Wording wording = wording_of(input.choice);
  const std::string value = ir::value_to_c(input.value, input.type, program);
  return {.place = place_of(input.position),
          .kind = wording.kind,
          .name = input.origin,
          .value = value,
          .text = fmt::format(fmt::runtime(wording.phrase), input.origin, value)};
}

Result describe(const check::Verdict& verdict, const ir::Program& program) {
  switch (verdict.kind) {
    case check::Verdict::Kind::True:
      return {.verdict = Result::Verdict::True,
              .method = verdict.method,
              .invariants = describe_invariants(verdict, program, false),
              .summaries = describe_invariants(verdict, program, true)};
    case check::Verdict::Kind::False:
      return {.verdict = Result::Verdict::False,
              .property = verdict.trace.violation.property,
              .counterexample = describe_trace(verdict.trace, program),
              .error_site = end_of(verdict.trace, program)};
    case check::Verdict::Kind::Unknown: break;
  }
  return {.reason = verdict.reason, .reaches_unsupported = verdict.reaches_unsupported};
}

}  // namespace predicant::report
