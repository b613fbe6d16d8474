"""The status of each property, and --all-violations."""
import unittest
from typing import Any

from support import DECLARATIONS, ENDLESS, FALSE, SAFE, TRUE, CommandTest

SEVERAL = DECLARATIONS + """int main(void) {
  int x = __VERIFIER_nondet_int(), y = __VERIFIER_nondet_int();
  if (x == 1) reach_error();
  if (x == 2) reach_error();
  if (x == 1) reach_error();
  if (x == 3) return 100 / y;
  return 1 << (x & 7);
}
"""


def found(report: Any) -> list[tuple[int, str]]:
    return sorted((violation["line"], violation["property"]) for violation in report["violations"])


class Violations(CommandTest):
    def test_a_proof_covers_every_property(self) -> None:
        for extra in ((), ("--all-violations",)):
            report = self.report(self.write("a.c", SAFE), *extra, status=TRUE)
            self.assertEqual(report["statuses"], dict.fromkeys(report["properties"], "TRUE"))
            self.assertEqual(report["violations"], [])

    def test_the_first_violation_leaves_other_checks_undecided(self) -> None:
        report = self.report(self.write("a.c", SEVERAL), status=FALSE)
        other = "assertions" if report["property"] == "no-div-by-zero" else "no-div-by-zero"
        self.assertEqual([report["statuses"][name] for name in (report["property"], other, "valid-free")],
                         ["FALSE", "UNKNOWN", "TRUE"])
        self.assertEqual(len(report["violations"]), 1)

    def test_each_check_that_can_fail_is_reported_once(self) -> None:
        report = self.report(self.write("a.c", SEVERAL), "--all-violations", status=FALSE)
        self.assertEqual(found(report), [(4, "assertions"), (5, "assertions"), (7, "no-div-by-zero")])
        self.assertEqual({name for name, status in report["statuses"].items() if status != "TRUE"},
                         {"assertions", "no-div-by-zero"})
        self.assertIn((6, "TRUE"), [(check["line"], check["verdict"]) for check in report["checks"]])
        self.assertIsNone(report["reason"])
        text = self.verify("a.c", "--all-violations", status=FALSE).stdout
        self.assertEqual(text.count("Trace:"), 3)
        self.assertRegex(text, r"(?s)assertions +violated.*no-overflow +holds")

    def test_a_run_goes_on_after_a_label_or_a_leak(self) -> None:
        self.write("a.c", "#include <stdlib.h>\n" + DECLARATIONS + "int main(void) {\n  void *p = malloc(1);\n"
                   "  p = 0;\n  ERROR:\n  reach_error();\n}\n")
        report = self.report("a.c", "--svcomp", "--all-violations", "--property", "valid-memtrack", "--property",
                             "error-label", "--property", "assertions", status=FALSE)
        self.assertEqual(found(report), [(5, "valid-memtrack"), (6, "error-label"), (7, "assertions")])

    def test_a_violation_in_the_library_is_retired_too(self) -> None:
        self.write("a.c", "#include <string.h>\n" + DECLARATIONS + "int main(void) {\n  char text[2] = {1, 1};\n"
                   "  if (__VERIFIER_nondet_int()) return strlen(text);\n  reach_error();\n}\n")
        self.assertEqual(found(self.report("a.c", "--all-violations", status=FALSE)),
                         [(5, "valid-deref"), (6, "assertions")])

    def test_a_search_that_does_not_finish_says_so(self) -> None:
        self.write("a.c", ENDLESS.replace("  while", "  if (n == 1) reach_error();\n  while"))
        report = self.report("a.c", "--all-violations", "--engine", "bmc", "--unwind", "2", status=FALSE)
        self.assertEqual(found(report), [(4, "assertions")])
        self.assertIn("unwinding bound", report["reason"])


if __name__ == "__main__":
    unittest.main()
