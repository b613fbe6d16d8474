#include "ir/print.h"

#include "ir/build.h"
#include "ir/floating.h"
#include "ir/print/printer.h"

namespace predicant::ir {
namespace {

class StatementPrinter {
 public:
  StatementPrinter(const Program& program, FunctionId scope, unsigned line)
      : program_(program), scope_(scope), line_(line) {}

  std::string operator()(const Skip&) const { return "skip"; }
  std::string operator()(const Assume& assume) const {
    return assume.kind == Assume::Kind::Branch ? "[" + c(assume.condition) + "]"
                                               : call("assume", {assume.condition});
  }
  std::string operator()(const Assign& assign) const {
    if (assign.value.is(Op::Store) && assign.value[0] == assign.target) {
      return c(select(assign.target, assign.value[1])) + " = " + c(assign.value[2], assign.target.type());
    }
    const bool is_array = assign.target.sort() == Sort::Array;
    return into(assign.target) + (is_array ? c(assign.value) : c(assign.value, assign.target.type()));
  }
  std::string operator()(const Havoc& havoc) const {
    return into(havoc.target) + "any(" + havoc.origin + ")";
  }
  std::string operator()(const NewObject& creation) const { return into(creation.target) + "new_object()"; }
  std::string operator()(const Call& direct) const {
    const Function& callee = program_.functions[direct.callee];
    std::string arguments;
    for (size_t i = 0; i < direct.arguments.size(); ++i) {
      const Type type = i < callee.parameters.size() ? callee.parameters[i].type() : Type();
      arguments += (i == 0 ? "" : ", ") + c(direct.arguments[i], type);
    }
    return into(direct.result) + callee.name + "(" + arguments + ")";
  }
  std::string operator()(const Check& check) const { return call("check", {check.condition}); }
  std::string operator()(const Write& write) const {
    return c(load(write.address, write.type)) + " = " + c(write.value, write.type);
  }
  std::string operator()(const CopyBytes& copy) const {
    return call("memmove", {copy.destination, copy.source, copy.size});
  }
  std::string operator()(const FillBytes& fill) const {
    return call("memset", {fill.destination, fill.byte, fill.size});
  }
  std::string operator()(const HavocBytes& havoc) const {
    return call("scramble", {havoc.destination, havoc.size});
  }
  std::string operator()(const Allocate& allocate) const {
    return into(allocate.target) + call(allocate.on_heap ? "malloc" : "alloca", {allocate.size});
  }
  std::string operator()(const Release& release) const {
    return call(release.on_heap ? "free" : "release", {release.pointer});
  }
  std::string operator()(const AllocationSize& size) const {
    return into(size.target) + call("allocation_size", {size.pointer});
  }
  std::string operator()(const Lifetime& lifetime) const {
    return (lifetime.begins ? "begin(" : "end(") + program_.objects[lifetime.object].name + ")";
  }
  std::string operator()(const Forget& forget) const { return call("forget", forget.variables); }
  std::string operator()(const IndirectCall& indirect) const {
    return into(indirect.result) + call("(*" + c(indirect.pointer) + ")", indirect.arguments);
  }
  std::string operator()(const Halt& halt) const { return halt.aborts ? "abort()" : "exit()"; }

 private:
  std::string c(Expr expr, Type type = {}) const {
    return print::Printer(program_, scope_, line_).print_as(expr, type);
  }
  std::string into(Expr target) const {
    return target ? NameTable::of(program_)->spell_variable(target, scope_, line_) + " = " : "";
  }
  std::string call(const std::string& name, const std::vector<Expr>& arguments) const {
    std::string list;
    for (const Expr argument : arguments) {
      if (argument) list += (list.empty() ? "" : ", ") + c(argument);
    }
    return name + "(" + list + ")";
  }

  const Program& program_;
  FunctionId scope_;
  unsigned line_;
};

std::string pointer_to_c(const Integer& value, const Program& program) {
  const Integer offset = value.wrapped(offset_bits, true);
  const Integer start = value - offset;
  if (start.is_zero()) return offset.is_zero() ? "NULL" : "(void *)" + offset.to_string();
  if (const ObjectId object = NameTable::of(program)->object_at(number(start))) {
    return to_c(number(value), program, program.objects[object].owner, program.objects[object].declared.line);
  }
  const std::string base = "&object_" + (start >> offset_bits).to_string();
  if (offset.is_zero()) return base;
  return "(char *)" + base + (offset > 0 ? " + " : " - ") + abs(offset).to_string();
}

}  // namespace

std::string to_c(Expr expr, const Program& program, FunctionId scope, unsigned line) {
  return print::Printer(program, scope, line).print(expr);
}

std::string to_c(const Statement& statement, const Program& program, FunctionId scope, unsigned line) {
  return std::visit(StatementPrinter(program, scope, line), statement);
}

std::string value_to_c(const Integer& value, Type type, const Program& program) {
  if (type.is_float()) return float_to_string(value, type);
  return type.is_pointer() ? pointer_to_c(value, program) : value.to_string();
}

}  // namespace predicant::ir
