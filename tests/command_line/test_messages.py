"""Notes, errors and traces speak of what the user wrote."""
import unittest

from support import FALSE, SAFE, TRUE, UNSAFE, CommandTest

LINES = """#include <stdio.h>
#include <stdlib.h>
struct node { struct node *next; };
int main(void) {
  char line[200];
  struct node *head = 0;
  if (!fgets(line, sizeof line, stdin)) return 0;
  for (int i = 0; line[i] && i < 2; i++) {
    struct node *p = malloc(sizeof *p);
    if (!p) return 0;
    p->next = head;
    head = p;
  }
  for (struct node *p = head; p; p = p->next) free(p);
}
"""

VARIADIC = """#include <stdarg.h>
int second(int n, ...) { va_list list; va_start(list, n); va_arg(list, int); return va_arg(list, int); }
int main(void) { return second(1, 2); }
"""


class Messages(CommandTest):
    def test_a_trace_has_only_names_from_the_source(self) -> None:
        steps = self.report(self.write("a.c", LINES), status=FALSE)["counterexample"]["steps"]
        values = [value for step in steps for value in step["values"]]
        self.assertIn("p->next = NULL", values)
        for value in values:
            self.assertRegex(value, r"^(line\[(\d+|i)\]|head|i|p|p->next) = ")

    def test_a_temporary_is_not_named(self) -> None:
        message = self.report(self.write("a.c", VARIADIC), status=FALSE)["counterexample"]["message"]
        self.assertIn("the end of a stack object", message)

    def test_an_option_without_effect_gets_a_note(self) -> None:
        self.write("safe.c", SAFE)
        self.write("unsafe.c", UNSAFE)
        self.assertIn("note: no harness", self.verify("safe.c", "--harness", "h.c", status=TRUE).stderr)
        for option in ("--abstraction=cartesian", "--blocks=single", "--no-refine", "--init-globals"):
            with self.subTest(option):
                self.assertIn(f"note: {option.split('=')[0]} has no effect",
                              self.verify("unsafe.c", "--engine", "bmc", option, status=FALSE).stderr)
        done = self.verify("unsafe.c", "--engine", "bmc", "--unwind", "3", "--harness", "h.c", status=FALSE)
        self.assertNotIn("note:", done.stderr)

    def test_impact_writes_its_predicates(self) -> None:
        self.write("a.c", "void reach_error(void); int more(void);\n"
                   "int main(void) { int x = 0; while (more()) if (x < 5) x++; if (x > 5) reach_error(); }")
        self.verify("a.c", "--engine", "impact", "--predicate-map", "map", status=TRUE)
        self.verify("a.c", "--predicates", "map", "--no-refine", status=TRUE)

    def test_each_rejection_says_error(self) -> None:
        self.write("a.c", SAFE)
        self.write("empty.c", "")
        for arguments in (["empty.c"], ["absent.c"], ["a.c", "--property", "absent"], ["a.c", "--absent"],
                          ["a.c", "--property", "absent.prp"], ["a.c", "--predicates", "absent"],
                          ["a.c", "--", "-fabsent"]):
            with self.subTest(arguments):
                self.rejects(*arguments, saying=r"^(\S+: )?error: ")

    def test_a_compiler_flag_gets_a_hint(self) -> None:
        self.rejects(self.write("a.c", SAFE), "-Iinc", saying="go after --.* -- -Iinc")


if __name__ == "__main__":
    unittest.main()
