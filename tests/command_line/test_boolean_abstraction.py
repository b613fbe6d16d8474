"""`abstract` without --graph: the Boolean program of a C file, and the invariants at its labels."""
import unittest

from support import BAD_INPUT, DECLARATIONS, FALSE, ROOT, TRUE, UNKNOWN, CommandTest

PARTITION = (ROOT / "examples/partition.c", "--predicates", ROOT / "examples/partition.predicates")


class AbstractionTest(CommandTest):
    def abstract(self, source: str, predicates: str, *options: str) -> str:
        return self.predicant("abstract", self.write("a.c", DECLARATIONS + source), "--property", "unreach-call",
                              "--predicates", self.write("p.txt", predicates), *options, status=TRUE).stdout

    def decides(self, source: str, predicates: str, safe: str, unsafe: str, *options: str) -> None:
        """The Boolean program is safe with one text in the place of `@`, and is not with the other."""
        for text, status in ((safe, TRUE), (unsafe, FALSE)):
            with self.subTest(text):
                program = self.abstract(source.replace("@", text), predicates, *options)
                self.verify(self.write("a.bp", program), status=status)

    def test_recursion(self) -> None:
        self.decides("""int locked;
void walk(int n) { if (locked) reach_error(); locked = 1; @ if (n > 0) walk(n - 1); }
int main(void) { walk(__VERIFIER_nondet_int()); }""", "global { locked }", "locked = 0;", "")

    def test_the_result_overwrites_the_argument(self) -> None:
        self.decides("""int next(int n) { return n + 1; }
int main(void) { int x = 1; x = next(x); if (x @ 2) reach_error(); }""",
                     r"next { \result == n + 1 } main { x == 1, x == 2 }", "!=", "==")

    def test_a_reassigned_parameter_says_nothing_of_its_argument(self) -> None:
        self.decides("""int same(int n) { @ return n; }
int main(void) { int x = 1; if (same(x) != 1) reach_error(); }""",
                     r"same { \result == n } main { x == 1 }", "", "n = 5;")

    def test_old_values_of_globals(self) -> None:
        self.decides("""int g; void bump(void) { g = g + @; }
int main(void) { g = 1; bump(); if (g != 2) reach_error(); }""",
                     r"global { g == 1 } bump { g == \old(g), g == \old(g) + 1 } main { g == 2 }", "1", "0")

    def test_enforce_loses_no_run_while_the_callers_predicates_are_stale(self) -> None:
        self.decides("""int g = 1; void clear(void) { g = 0; }
int main(void) { clear(); if (g == @) reach_error(); }""", "global { g == 0 } main { g == 1 }", "1", "0")

    def test_a_write_through_a_pointer(self) -> None:
        self.decides("""int x, y;
int main(void) { int *p = __VERIFIER_nondet_int() ? &x : &y; x = 1; if (p @ &x) *p = 2; if (x != 1) reach_error(); }""",
                     "main { x == 1, p == &x }", "!=", "==")

    def test_the_cap_on_cubes(self) -> None:
        source = """int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int(), c = __VERIFIER_nondet_int();
  if (a < b) if (b < c) if (c <= a) reach_error();
}"""
        for length, status in (("2", TRUE), ("1", FALSE)):
            program = self.abstract(source, "main { a < b, b < c }", "--cube-length", length)
            self.verify(self.write("a.bp", program), status=status)

    def test_the_text_is_structured_and_names_its_lines(self) -> None:
        text = self.predicant("abstract", *PARTITION, status=TRUE).stdout
        self.assertRegex(text, r"\A// Boolean program, format 1\n")
        self.assertIn("while (!{curr == NULL}) do  // line 17: curr != NULL", text)
        self.assertIn("if ({v < curr->val}) then  // line 19", text)
        self.assertNotIn("goto", text)
        self.verify(self.write("a.bp", text), status=FALSE)

    def test_prev_and_curr_are_no_aliases(self) -> None:
        text = self.predicant("abstract", *PARTITION, "--states-at", "partition:L", status=TRUE).stdout
        self.assertIn("  curr != NULL\n  v < curr->val\n  prev != NULL ==> prev->val <= v\n", text)
        self.assertIn("Hence:\n  curr != prev\n", text)
        self.assertIn("The checker confirmed", text)

    def test_labels_that_are_unreachable_or_unconstrained(self) -> None:
        text = self.abstract("int main(void) { int x = __VERIFIER_nondet_int(); A: x = 0; if (x) { B: x++; } }",
                             "main { x == 0 }", "--states-at", "A", "--states-at", "B")
        self.assertRegex(text, r"At A .*\n  nothing is known\n\nAt B .*\n  no run gets here")

    def test_bad_usage(self) -> None:
        for options, saying in ((["--states-at", "M"], "label 'M'"), (["--cube-length", "0"], "--cube-length"),
                                (["--split"], "--split needs --graph"), (["--graph", "--states-at", "L"], "--graph")):
            self.assertIn(saying, self.predicant("abstract", *PARTITION, *options, status=BAD_INPUT).stderr)
        self.assertIn("termination", self.predicant("abstract", *PARTITION, "--property", "termination",
                                                    status=UNKNOWN).stdout)


if __name__ == "__main__":
    unittest.main()
