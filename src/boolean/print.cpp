#include "boolean/print.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <utility>

#include "boolean/names.h"

namespace predicant::boolean {
namespace {

constexpr std::string_view format_line = "// Boolean program, format 1\n";
constexpr size_t page_width = 100;
constexpr size_t deepest_indent = 20;

using Names = std::vector<std::string>;

template <typename Items, typename Spell>
std::string joined(const Items& items, std::string_view separator, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(spell(item));
  return text;
}

/// Hands out names that differ from each other, and from those of an enclosing scope.
class Namespace {
 public:
  explicit Namespace(const Namespace* outer = nullptr) : outer_(outer) {}

  std::string claim(std::string_view wanted) {
    const std::string stem = on_one_line(wanted);
    std::string name = stem;
    for (unsigned copy = 2; has(name); ++copy) name = stem + '#' + std::to_string(copy);
    taken_.insert(name);
    return name;
  }

  Names claim_all(Names names) {
    for (std::string& name : names) name = claim(name);
    return names;
  }

 private:
  bool has(const std::string& name) const {
    return taken_.contains(name) || (outer_ != nullptr && outer_->has(name));
  }

  const Namespace* outer_;
  std::set<std::string> taken_;
};

/// Writes the expressions and statements of one procedure.
struct Phrases {
  const Names& globals;
  const Names& locals;
  std::function<std::string(unsigned)> callee_name;
  std::function<std::string(const std::string&)> label_name;

  std::string name(Variable variable) const {
    return spelled((variable.is_global ? globals : locals).at(variable.index));
  }

  static std::string_view infix(Op op) {
    switch (op) {
      case Op::And: return " & ";
      case Op::Or: return " | ";
      case Op::Xor: return " ^ ";
      case Op::Equal: return " = ";
      case Op::Implies: return " => ";
      default: return "";
    }
  }

  /// Other tools bind the operators differently, so none relies on precedence.
  std::string operand(const Expr& expr) const {
    return infix(expr.op).empty() ? text(expr) : '(' + text(expr) + ')';
  }

  std::string list(const std::vector<Expr>& values, std::string_view separator = ", ") const {
    return joined(values, separator, [this](const Expr& value) { return text(value); });
  }

  std::string text(const Expr& expr) const {
    switch (expr.op) {
      case Op::False: return "F";
      case Op::True: return "T";
      case Op::Any: return "*";
      case Op::Value: return name(expr.variable);
      case Op::NewValue: return '\'' + name(expr.variable);
      case Op::Not: return '!' + operand(expr.operands.at(0));
      case Op::Choose: return "choose(" + list(expr.operands) + ')';
      default:
        return joined(expr.operands, infix(expr.op), [this](const Expr& each) { return operand(each); });
    }
  }

  std::string targets(const Statement& statement) const {
    return joined(statement.targets, ", ",
                  [this](const auto& target) { return target ? name(*target) : "_"; });
  }

  /// `gap` stands before each value and before the constraint.
  std::string assignment(const Statement& statement, const std::string& gap) const {
    const std::string start = statement.targets.empty()
                                  ? "_ := *"
                                  : targets(statement) + " :=" + gap + list(statement.values, ',' + gap);
    return start +
           (statement.condition.op == Op::True ? "" : gap + "constrain " + text(statement.condition)) + ';';
  }

  std::string head(const Statement& statement) const {
    switch (statement.kind) {
      case Kind::Assign: return assignment(statement, " ");
      case Kind::Assume: return "assume(" + text(statement.condition) + ");";
      case Kind::Assert: return "assert(" + text(statement.condition) + ");";
      case Kind::If: return "if (" + text(statement.condition) + ") then";
      case Kind::While: return "while (" + text(statement.condition) + ") do";
      case Kind::Goto: return "goto " + joined(statement.destinations, ", ", label_name) + ';';
      case Kind::Call:
        return (statement.targets.empty() ? "" : targets(statement) + " := ") +
               callee_name(statement.callee) + '(' + list(statement.values) + ");";
      case Kind::Return:
        return statement.values.empty() ? "return;" : "return " + list(statement.values) + ';';
      default: return "skip;";
    }
  }
};

Phrases plain_phrases(const Program& program, unsigned procedure) {
  return {program.globals, program.procedures.at(procedure).locals,
          [&program](unsigned callee) { return spelled(program.procedures.at(callee).name); }, spelled};
}

class Printer {
 public:
  explicit Printer(const Program& program)
      : program_(program), globals_(variables_.claim_all(program.globals)) {
    Namespace procedures;
    const std::string main = procedures.claim("main");
    for (size_t index = 0; index < program.procedures.size(); ++index)
      procedures_.push_back(index == program.main ? main : procedures.claim(program.procedures[index].name));
  }

  std::string run() {
    text_ = format_line;
    add_comment(program_.comment);
    if (!globals_.empty()) text_ += '\n';
    add_declarations(globals_, 0);
    for (size_t index = 0; index < procedures_.size(); ++index)
      add_procedure(program_.procedures[index], procedures_[index]);
    return std::move(text_);
  }

 private:
  static std::string indent(size_t depth) { return std::string(2 * std::min(depth, deepest_indent), ' '); }

  void add_line(size_t depth, const std::string& line, const std::string& comment = {}) {
    text_ += indent(depth) + line + (comment.empty() ? "" : "  // " + on_one_line(comment)) + '\n';
  }

  void add_comment(const std::string& comment) {
    std::istringstream lines(comment);
    for (std::string line; std::getline(lines, line);)
      add_line(0, line.empty() ? "//" : "// " + on_one_line(line));
  }

  void add_declarations(const Names& names, size_t depth) {
    std::string line;
    for (const std::string& name : names) {
      if (!line.empty() && line.size() + name.size() > page_width)
        add_line(depth, std::exchange(line, {}) + ';');
      line += (line.empty() ? "decl " : ", ") + spelled(name);
    }
    if (!line.empty()) add_line(depth, line + ';');
  }

  static std::string type_of(const Procedure& procedure) {
    if (procedure.results > 1) return "bool<" + std::to_string(procedure.results) + '>';
    return procedure.results == 0 ? "void" : "bool";
  }

  void add_procedure(const Procedure& procedure, const std::string& name) {
    const Names locals = Namespace(&variables_).claim_all(procedure.locals);
    Namespace label_space;
    std::map<std::string, std::string> labels;
    const auto label_name = [&](const std::string& label) {
      const auto [entry, is_new] = labels.try_emplace(label);
      if (is_new) entry->second = spelled(label_space.claim(label));
      return entry->second;
    };
    const Phrases phrases{globals_, locals,
                          [this](unsigned callee) { return spelled(procedures_.at(callee)); }, label_name};
    const auto first_declared = locals.begin() + procedure.parameters;
    text_ += '\n';
    add_comment(procedure.comment);
    add_line(0, type_of(procedure) + ' ' + spelled(name) + '(' +
                    joined(Names(locals.begin(), first_declared), ", ", spelled) + ") begin");
    add_declarations({first_declared, locals.end()}, 1);
    if (procedure.enforce.op != Op::True) add_line(1, "enforce " + phrases.text(procedure.enforce) + ';');
    add_block(procedure.body, phrases, 1);
    add_line(0, "end");
  }

  void add_block(const std::vector<Statement>& block, const Phrases& phrases, size_t depth) {
    for (const Statement& statement : block) {
      for (const std::string& label : statement.labels) add_line(depth - 1, phrases.label_name(label) + ':');
      std::string head = phrases.head(statement);
      if (statement.kind == Kind::Assign && statement.values.size() > 1 && head.size() > page_width)
        head = phrases.assignment(statement, '\n' + indent(depth) + "    ");
      add_line(depth, head, statement.comment);
      add_block(statement.body, phrases, depth + 1);
      if (statement.kind == Kind::If) add_alternatives(statement, phrases, depth);
      if (statement.kind == Kind::While) add_line(depth, "od");
    }
  }

  void add_alternatives(const Statement& statement, const Phrases& phrases, size_t depth) {
    const std::vector<Statement>* rest = &statement.otherwise;
    while (rest->size() == 1 && rest->front().kind == Kind::If && rest->front().labels.empty()) {
      add_line(depth, "els" + phrases.head(rest->front()), rest->front().comment);
      add_block(rest->front().body, phrases, depth + 1);
      rest = &rest->front().otherwise;
    }
    if (!rest->empty()) add_line(depth, "else");
    add_block(*rest, phrases, depth + 1);
    add_line(depth, "fi");
  }

  const Program& program_;
  Namespace variables_;
  Names globals_, procedures_;
  std::string text_;
};

}  // namespace

std::string print(const Program& program) {
  return Printer(program).run();
}

std::string print(const Program& program, unsigned procedure, const Expr& expr) {
  return plain_phrases(program, procedure).text(expr);
}

std::string print(const Program& program, unsigned procedure, const Statement& statement) {
  return plain_phrases(program, procedure).head(statement);
}

}  // namespace predicant::boolean
