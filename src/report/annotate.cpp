#include "report/annotate.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/loops.h"
#include "check/annotations.h"
#include "ir/build.h"
#include "ir/quantifier_label.h"
#include "report/annotation_clauses.h"
#include "report/source/source_file.h"

namespace predicant::report {
namespace {

using ir::Expr;
using Texts = std::vector<std::string>;

/// How much to say about what a loop assigns. Other verifiers need that, though the proof may not.
enum class Frames : uint8_t { Guessed, Proved };

Texts with_keyword(std::string_view keyword, const Texts& bodies) {
  Texts clauses;
  for (const std::string& body : bodies) clauses.push_back(fmt::format("{} {};", keyword, body));
  return clauses;
}

std::string list_of(const Texts& places) {
  return places.empty() ? "\\nothing" : fmt::format("{}", fmt::join(places, ", "));
}

bool has_clause(const std::vector<Clause>& clauses, std::string_view keyword) {
  return std::ranges::count(clauses, keyword, &Clause::keyword) != 0;
}

class Annotator {
 public:
  Annotator(const check::Verdict& verdict, const ir::Program& program, const std::string& path, Frames frames)
      : verdict_(verdict), program_(program), path_(path), file_(path), frames_(frames) {}

  std::string run() {
    for (ir::FunctionId id = 0; id < program_.functions.size(); ++id) {
      const ir::Function& function = program_.functions[id];
      if (function.is_model) continue;
      attempt(function.position, [&] { annotate_function(id); });
      const analysis::LoopStructure loops(function);
      for (const ir::LocationId head : loops.order()) {
        if (loops.is_head(head) && function.locations[head].label != ir::quantifier_label)
          attempt(program_.at({id, head}).position, [&] { annotate_loop({id, head}); });
      }
    }
    return file_.edited_text();
  }

  const Texts& warnings() const { return warnings_; }

 private:
  template <typename Action>
  void attempt(const ir::Position& position, const Action& action) {
    try {
      if (position.known()) action();
    } catch (const Refusal& refusal) {
      warnings_.push_back(fmt::format("{}: warning: no annotation is written here, since {}",
                                      position.to_string(), refusal.what()));
    }
  }

  void require_home(const ir::Position& position) const {
    if (position.file != path_) throw Refusal("this is not in " + path_);
  }

  Expr formula_at(ir::Site site) const {
    std::vector<Expr> formulas;
    for (const check::Invariant& invariant : verdict_.invariants) {
      const ir::Site place =
          invariant.is_summary ? ir::Site{invariant.site.function, ir::Function::exit} : invariant.site;
      if (place == site) formulas.push_back(invariant.formula);
    }
    return ir::all_of(std::move(formulas));
  }

  Expr precondition_of(ir::FunctionId id) const {
    if (id == program_.entry && !verdict_.preconditions.empty()) return verdict_.preconditions.front();
    if (verdict_.annotations == nullptr) return ir::boolean(true);
    const auto found = verdict_.annotations->formulas.find(encode::Anchor::pre(id));
    return found != verdict_.annotations->formulas.end() ? found->second : ir::boolean(true);
  }

  void annotate_function(ir::FunctionId id) {
    const ir::Function& function = program_.functions[id];
    const ir::Site exit{id, ir::Function::exit};
    const Clauses before =
        clauses_for(precondition_of(id), function.contract.precondition, program_, {id, ir::Function::entry});
    const Clauses after = clauses_for(formula_at(exit), function.contract.postcondition, program_, exit);
    if (before.facts.empty() && after.facts.empty() && after.framed.empty()) return;
    require_home(function.position);
    const std::optional<size_t> declaration = file_.annotated_declaration_of(function.name);
    if (!declaration && !function.contract.precondition.empty())
      throw Refusal("the contract is not in " + path_);
    const size_t first = declaration ? *declaration : file_.definition_of(function.name).first;
    const std::vector<Clause> written = file_.clauses_before(first);

    const Texts requirements = with_keyword("requires", before.facts);
    Texts promises = with_keyword("ensures", after.facts);
    if (!after.framed.empty() && !has_clause(written, "assigns"))
      promises.insert(promises.begin(), "assigns " + list_of(after.ranges) + ";");
    if (written.empty()) {
      promises.insert(promises.begin(), requirements.begin(), requirements.end());
      return add_comment(first, promises);
    }
    add_before(
        std::ranges::find_if(written, [](const Clause& each) { return each.keyword() != "requires"; }) -
            written.begin(),
        written, requirements);
    add_before(written.size(), written, promises);
  }

  void annotate_loop(ir::Site head) {
    const ir::Location& location = program_.at(head);
    const Clauses clauses = clauses_for(formula_at(head), location.invariant, program_, head);
    require_home(location.position);
    const size_t keyword = file_.loop_at(location.position.line, location.position.column);
    if (!annotated_loops_.insert(keyword).second) return;
    std::vector<Clause> written = file_.clauses_before(keyword);
    std::erase_if(written, [](const Clause& each) { return !each.is_about_loop(); });
    Texts added = with_keyword("loop invariant", clauses.facts);
    if (const auto places = has_clause(written, "assigns") ? std::nullopt : assigned_by(head, clauses))
      added.push_back("loop assigns " + list_of(*places) + ";");
    if (written.empty()) return add_comment(keyword, added);
    add_before(
        std::ranges::find_if(written, [](const Clause& each) { return each.keyword() != "invariant"; }) -
            written.begin(),
        written, added);
  }

  std::optional<Texts> assigned_by(ir::Site head, const Clauses& clauses) const {
    LoopWrites writes = writes_of_loop(program_, head);
    const auto is_framed = [&](Expr region) { return std::ranges::count(clauses.framed, region) != 0; };
    const bool is_proved = std::ranges::all_of(writes.regions, is_framed);
    if (writes.has_unnamed || (frames_ == Frames::Proved && (!is_proved || clauses.framed.empty())))
      return std::nullopt;
    const Texts ranges = is_proved ? clauses.ranges : valid_ranges(head.function, writes.pointers);
    if (!is_proved && ranges.empty()) return std::nullopt;
    writes.variables.insert(writes.variables.end(), ranges.begin(), ranges.end());
    return writes.variables;
  }

  /// `a[first .. last]` for each `\valid(a + (first .. last))` that the function requires of the pointers.
  Texts valid_ranges(ir::FunctionId id, const Texts& pointers) const {
    const std::optional<size_t> declaration = file_.annotated_declaration_of(program_.functions[id].name);
    Texts ranges;
    for (const Clause& clause : declaration ? file_.clauses_before(*declaration) : std::vector<Clause>()) {
      for (Lexemes rest = clause.body(); clause.keyword() == "requires" && rest.size() > 5;
           rest = rest.subspan(1)) {
        if (!rest[0].is("\\valid") || std::ranges::count(pointers, rest[2].text) == 0 || !rest[3].is("+") ||
            !rest[4].is("("))
          continue;
        const std::string_view range(rest[4].text.end(), rest[closing_bracket(rest, 4)].text.begin());
        if (range.find_first_of("\r\n") == range.npos)
          ranges.push_back(fmt::format("{}[{}]", rest[2].text, range));
      }
    }
    return ranges;
  }

  /// A line break and the blanks that lead to the column of this part of the text.
  std::string break_before(std::string_view part) const {
    std::string blanks(file_.line_before(part));
    std::ranges::replace_if(blanks, [](char character) { return character != '\t'; }, ' ');
    return std::string(file_.newline()) + blanks;
  }

  void add_comment(size_t lexeme, const Texts& clauses) {
    if (clauses.empty()) return;
    const std::string_view place = file_.lexemes()[lexeme].text;
    const bool begins_line = file_.line_before(place).find_first_not_of(" \t") == std::string_view::npos;
    const std::string gap = begins_line ? break_before(place) : " ";
    file_.insert_before(place,
                        fmt::format("/*@ {}{}*/{}", fmt::join(clauses, begins_line ? gap + "    " : gap),
                                    clauses.size() > 1 ? gap : " ", gap));
  }

  /// Into the user's own comment, since ACSL allows only one.
  void add_before(size_t index, const std::vector<Clause>& written, const Texts& clauses) {
    const std::string_view neighbour = written[index == 0 ? 0 : index - 1].text();
    const std::string_view before = file_.line_before(neighbour);
    const bool has_own_line =
        before.find_first_not_of(" \t/*@") == before.npos && before.find("//") == before.npos;
    const std::string gap = has_own_line ? break_before(neighbour) : " ";
    for (const std::string& clause : clauses)
      index == 0 ? file_.insert_before(neighbour, clause + gap) : file_.insert_after(neighbour, gap + clause);
  }

  const check::Verdict& verdict_;
  const ir::Program& program_;
  const std::string& path_;
  SourceFile file_;
  Frames frames_;
  std::set<size_t> annotated_loops_;
  Texts warnings_;
};

}  // namespace

AnnotatedSource annotate(const check::Verdict& verdict, const ir::Program& program, const std::string& path) {
  AnnotatedSource annotated;
  for (const Frames frames : {Frames::Guessed, Frames::Proved}) {
    Annotator annotator(verdict, program, path, frames);
    std::string text = annotator.run();
    if (annotated.drafts.empty() || text != annotated.drafts.back())
      annotated.drafts.push_back(std::move(text));
    annotated.warnings = annotator.warnings();
  }
  return annotated;
}

}  // namespace predicant::report
