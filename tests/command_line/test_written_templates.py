r"""Each fixpoint algorithm fills written templates of the form `\forall k; \hole(...) ==> \hole(...)`."""
import json
import unittest
from pathlib import Path

from support import ROOT, TRUE, UNKNOWN, CommandTest, Done

ALGORITHMS = ("lfp", "gfp", "cfp")
INIT = ROOT / "tests/cli/arrays/init.c"
SELECTION = ROOT / "examples/sorting/selection-sorted.c"


class WrittenTemplates(CommandTest):
    def infer(self, program: Path, entry: str, templates: str, algorithm: str, status: int) -> Done:
        return self.predicant("infer", program, "--entry", entry, "--algorithm", algorithm, "--json",
                              "--templates", self.write("templates", templates), status=status)

    def assert_infers(self, program: Path, entry: str, *patterns: str) -> None:
        templates = program.with_suffix(".templates").read_text()
        for algorithm in ALGORITHMS:
            with self.subTest(algorithm):
                report = json.loads(self.infer(program, entry, templates, algorithm, TRUE).stdout)
                conjuncts = "\n".join(text for invariant in report["invariants"] for text in invariant["conjuncts"])
                for pattern in patterns:
                    self.assertRegex(conjuncts, pattern)

    def test_initialisation(self) -> None:
        self.assert_infers(INIT, "fill", r"\\forall integer k; .*k < i.* ==> (a\[k\] == value|value == a\[k\])")

    def test_selection_sort(self) -> None:
        self.assert_infers(SELECTION, "sort", r"\\forall integer k, l; .*k < i.* ==> a\[k\] <= a\[l\]",
                           r"\\forall integer k; .*k < j.* ==> a\[min\] <= a\[k\]")

    def test_no_proof_without_the_predicate_that_it_needs(self) -> None:
        templates = INIT.with_suffix(".templates").read_text().replace("a[k] == value, ", "")
        for algorithm in ALGORITHMS:
            with self.subTest(algorithm):
                self.infer(INIT, "fill", templates, algorithm, UNKNOWN)

    def test_no_proof_of_a_bug(self) -> None:
        templates = INIT.with_suffix(".templates").read_text()
        for algorithm in ALGORITHMS:
            with self.subTest(algorithm):
                self.infer(INIT.with_stem("init-bug"), "fill", templates, algorithm, UNKNOWN)


if __name__ == "__main__":
    unittest.main()
