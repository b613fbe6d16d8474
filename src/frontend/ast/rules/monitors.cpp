#include "frontend/ast/rules/monitors.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include "frontend/ast/program_builder.h"

namespace predicant::frontend {

using clang::FunctionDecl;

bool Monitors::Events::reads(const std::vector<const Handler*>& handlers, unsigned argument) {
  return llvm::any_of(handlers,
                      [&](const Handler* each) { return each->handler->arguments.contains(argument); });
}

bool Monitors::Events::reads_result() const {
  return llvm::any_of(at_exit, [](const Handler* each) { return each->handler->result.known(); });
}

Monitors::Monitors(ProgramBuilder& builder) : builder_(builder) {
  for (const CompiledRule& rule : builder.linker.rules()) {
    for (const clang::VarDecl* variable : rule.state) {
      const Place place = builder.add_storage(variable, ir::no_function, 0, name_of(variable, *rule.source));
      state_[variable] = {place.variable, place.address};
    }
    for (const Handler& function : rule.handlers) {
      Events& events = events_[function.handler->function];
      (function.handler->at_exit ? events.at_exit : events.at_entry).push_back(&function);
      handlers_[function.definition] = &function;
      for (const auto& [own, shared] : llvm::zip_equal(function.state, rule.state))
        state_.insert({own, state_.lookup(shared)});
    }
  }
}

/// Results and predicates say `held`, or `rule_name.held` if there is another.
std::string Monitors::name_of(const clang::VarDecl* state, const Rule& rule) const {
  const std::string name = state->getNameAsString();
  const bool is_shared = builder_.linker.declared_names().contains(name) ||
                         llvm::any_of(builder_.options.rules, [&](const Rule& other) {
                           return &other != &rule && other.state_names.contains(name);
                         });
  if (!is_shared) return name;
  std::string prefix = llvm::sys::path::stem(rule.file).str();
  std::ranges::replace_if(prefix, [](char letter) { return !llvm::isAlnum(letter); }, '_');
  if (prefix.empty() || llvm::isDigit(prefix[0]) || builder_.linker.declared_names().contains(prefix))
    prefix.insert(0, "rule_");
  return prefix + "." + name;
}

const Monitors::Events* Monitors::find(const FunctionDecl* function) const {
  const auto found = events_.find(event_name(function));
  return found == events_.end() || builder_.linker.is_model(function) ? nullptr : &found->second;
}

const Monitors::Events* Monitors::inside(const FunctionDecl* definition) const {
  return find(definition);
}

const Monitors::Events* Monitors::around(const FunctionDecl* callee) const {
  const Events* events = find(callee);
  if (events == nullptr) return nullptr;
  // An alias leads to a definition with another name.
  const FunctionDecl* definition = builder_.linker.definition(callee);
  return definition != nullptr && inside(definition) == events ? nullptr : events;
}

Place Monitors::place_of(const clang::VarDecl* state) const {
  const auto [variable, address] = state_.lookup(state);
  return {variable, address, state->getType()};
}

}  // namespace predicant::frontend
