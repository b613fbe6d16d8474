// Inequalities that share a side become one chain, as in `0 <= k < l < n`.
#include <algorithm>

#include "ir/build.h"
#include "ir/print/printer.h"

namespace predicant::ir::print {
namespace {

/// The term, if the side is nothing else.
Expr sole_term(const Linear& side) {
  const bool is_sole = side.constant.is_zero() && side.terms.size() == 1 && side.terms[0].second == 1;
  return is_sole ? side.terms[0].first : Expr();
}

}  // namespace

/// An inequality between integers, with a bound variable alone on one side if it has one.
std::optional<Printer::Link> Printer::as_link(Literal inequality) const {
  const auto [atom, holds] = inequality;
  if (!atom.is(Op::LessEqual) || binding_of_.contains(atom) || dependence(atom) == Dependence::OnContents)
    return std::nullopt;
  Linear excess;  // It is at most 0.
  excess.add(linear(atom[0]), holds ? 1 : -1);
  excess.constant += holds ? -atom.value() : atom.value() + 1;
  const auto is_integer = [&](const auto& term) { return text(term.first).type.kind == Type::Kind::Int; };
  if (!std::ranges::all_of(excess.terms, is_integer)) return std::nullopt;

  const auto is_bound = [&](const auto& term) { return dependence(term.first) != Dependence::None; };
  const bool has_bound = std::ranges::any_of(excess.terms, is_bound);
  const bool is_upper_bound = std::ranges::any_of(
      excess.terms, [&](const auto& term) { return term.second > 0 && is_bound(term) == has_bound; });
  Link link{.literal = inequality};
  for (const auto& term : excess.terms) {
    const bool is_left = is_bound(term) == has_bound ? term.second > 0 : !is_upper_bound;
    (is_left ? link.left : link.right).terms.emplace_back(term.first, is_left ? term.second : -term.second);
  }
  const Linear& limit = is_upper_bound ? link.right : link.left;
  link.is_strict = limit.terms.empty() ? is_upper_bound && has_bound : excess.constant > 0;
  const Integer gap = excess.constant - (link.is_strict ? 1 : 0);
  (is_upper_bound ? link.right : link.left).constant = is_upper_bound ? -gap : gap;
  return link;
}

/// Takes the longest chain that begins with the first link that continues no other.
std::vector<Printer::Link> Printer::take_chain(std::vector<Link>& links) const {
  const auto continues = [&](const Link& first, const Link& second) {
    const Expr joint = sole_term(first.right);
    return !joint.empty() && joint == sole_term(second.left) &&
           dependence(joint) ==
               std::max(dependence(first.literal.formula), dependence(second.literal.formula));
  };
  const auto is_continued = [&](const Link& first) {
    return std::ranges::any_of(links, [&](const Link& second) { return continues(first, second); });
  };
  auto next = std::ranges::find_if(links, [&](const Link& second) {
    return std::ranges::none_of(links, [&](const Link& first) { return continues(first, second); });
  });
  if (next == links.end()) next = links.begin();
  std::vector<Link> chain;
  while (next != links.end()) {
    chain.push_back(*next);
    links.erase(next);
    const auto follows = [&](const Link& link) { return continues(chain.back(), link); };
    next = std::ranges::find_if(links, [&](const Link& link) { return follows(link) && is_continued(link); });
    if (next == links.end()) next = std::ranges::find_if(links, follows);
  }
  return chain;
}

/// The conjuncts, with the ranges first.
std::vector<Text> Printer::chained(std::vector<Literal> conjuncts) const {
  constexpr size_t most_links = 64;  // Chaining takes cubic time.
  std::ranges::sort(conjuncts, {},
                    [&](Literal each) { return std::pair(dependence(each.formula), each.formula); });
  std::vector<Link> links;
  std::vector<Text> others;
  for (const Literal conjunct : conjuncts) {
    if (std::optional<Link> link = links.size() < most_links ? as_link(conjunct) : std::nullopt) {
      links.push_back(*std::move(link));
    } else {
      others.push_back(literal(conjunct.formula, conjunct.holds));
    }
  }
  std::vector<Text> texts;
  while (!links.empty()) {
    const std::vector<Link> chain = take_chain(links);
    const Literal first = chain.front().literal;
    if (chain.size() == 1 && dependence(first.formula) == Dependence::None) {
      texts.push_back(literal(first.formula, first.holds));
      continue;
    }
    std::string code = integer_sum(chain.front().left).at(Level::Shift);
    for (const Link& link : chain)
      code += (link.is_strict ? " < " : " <= ") + integer_sum(link.right).at(Level::Shift);
    texts.push_back({code, Level::Comparison, Type::boolean()});
  }
  texts.insert(texts.end(), others.begin(), others.end());
  return texts;
}

}  // namespace predicant::ir::print
