#include "ir/argument_object.h"

#include <unordered_map>

namespace predicant::ir {
namespace {

std::unordered_map<Expr, ArgumentObject>& objects() {
  static auto* all = new std::unordered_map<Expr, ArgumentObject>;
  return *all;
}

}  // namespace

void mark_argument_object(Expr target, ArgumentObject object) {
  objects().emplace(target, std::move(object));
}

const ArgumentObject* argument_object(Expr target) {
  const auto found = objects().find(target);
  return found != objects().end() ? &found->second : nullptr;
}

}  // namespace predicant::ir
