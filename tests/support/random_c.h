// Small random C programs with pointers, jumps, calls and recursion, and predicates about them.
#pragma once

#include <initializer_list>
#include <random>
#include <string>

namespace predicant::testing {

class RandomC {
 public:
  explicit RandomC(unsigned seed) : random_(seed) {}

  std::string program() {
    std::string text =
        "extern int __VERIFIER_nondet_int(void); extern void reach_error(void); void *malloc(unsigned "
        "long);\n"
        "struct node { int v; struct node *next; };\n"
        "int g, h; struct node *head;\n"
        "int f(int x, int *p); int k(int x, int *p);\n";
    for (const std::string name : {"f", "k"}) {
      text += "int " + name + "(int x, int *p) {\nint y = x; struct node *n = head;\nif (x > 2) return y;\n";
      text += body();
    }
    return text +
           "int main(void) {\nint x = __VERIFIER_nondet_int(), y = 0, *p = &g;\n"
           "for (; y < 2; y++) { struct node *m = malloc(sizeof *m); m->v = y; m->next = head; head = m; }\n"
           "struct node *n = head; y = f(x, &h); x = k(x, p);\n" +
           body();
  }

  std::string predicates() {
    std::string text = "global { " + pick({"g == 0", "g == h", "h > 1", "head->v == 1", "g > 0"}) + " }\n";
    for (const std::string name : {"f", "k", "main"}) {
      text += name + " { ";
      for (int i = 0; i < 3; ++i) text += comparison(true) + ", ";
      text += name == "main" ? pick({"p == &g", "n == head", "g == 1"})
                             : pick({"\\result == x", "\\result > 0", "\\result == \\old(x)", "g == \\old(g)",
                                     "x == \\old(x)", "\\result == y", "\\old(x) > 0", "g == x", "g == 1"});
      text += " }\n";
    }
    return text;
  }

 private:
  std::string pick(std::initializer_list<const char*> words) {
    return words.begin()[random_() % words.size()];
  }
  std::string place() { return pick({"x", "x", "y", "y", "g", "g", "h", "*p", "n->v", "head->v"}); }
  std::string constant() { return pick({"0", "1", "2"}); }

  std::string value() {
    std::string text = random_() % 3 == 0 ? constant() : place();
    return text + pick({"", "", "", " + 1", " - 1"});
  }

  std::string comparison(bool is_predicate = false) {
    std::string text = is_predicate ? pick({"x", "x", "y", "y", "g", "h", "n->v"}) : place();
    text += pick({" == ", " < ", " > "});
    return text + (random_() % 2 == 0 ? constant() : pick({"x", "y", "g"}));
  }

  std::string body() {
    label_ = "L" + std::to_string(++labels_);
    std::string text = block(2);
    text += random_() % 2 == 0 ? "if (x) { " + label_ + ": y++; }\n" : label_ + ": ;\n";
    text += block(2);
    text += label_ + "_end: ;\n";
    return text + "return " + value() + ";\n}\n";
  }

  std::string block(unsigned depth) {
    std::string text;
    for (unsigned count = 1 + random_() % 3; count > 0; --count) text += statement(depth) + "\n";
    return text;
  }

  std::string statement(unsigned depth) {
    const std::string target = place(), source = value(), condition = comparison();
    switch (random_() % (depth == 0 ? 9 : 13)) {
      case 0:
      case 1: return target + " = " + source + ";";
      case 2: return target + " = __VERIFIER_nondet_int();";
      case 3: return pick({"p = &g;", "p = &h;", "p = &n->v;", "if (n->next) n = n->next;", "n = head;"});
      case 4: return target + " = " + pick({"f", "k"}) + "(" + source + ", p);";
      case 5: return pick({"x = f(x + 1, &g);", "k(x + 1, &h);", "g = k(g + 1, p);", "y = x++;"});
      case 6: return "if (" + condition + ") " + pick({"reach_error();", "return x;"});
      case 7: return "if (" + condition + " && __VERIFIER_nondet_int() == 0) goto " + label_ + ";";
      case 8: return "if (f(x + 1, p) > 0) " + target + " = " + source + ";";
      case 9: return "if (" + condition + ") {\n" + block(depth - 1) + "}";
      case 10: {
        const std::string then = block(depth - 1);
        return "if (" + condition + ") {\n" + then + "} else {\n" + block(depth - 1) + "}";
      }
      case 11: return "while (" + condition + " && __VERIFIER_nondet_int()) {\n" + block(depth - 1) + "}";
      default:
        return "do {\n" + block(depth - 1) + "if (" + condition +
               ") break;\n} while (__VERIFIER_nondet_int());";
    }
  }

  std::mt19937 random_;
  unsigned labels_ = 0;
  std::string label_;
};

}  // namespace predicant::testing
