"""The engine slam on generated drivers, and its predicate maps."""
import subprocess
import sys
import unittest

from support import FALSE, ROOT, TRUE, CommandTest

RULE = ("--rule", ROOT / "bench" / "driver.slic")
SLAM = (*RULE, "--engine", "slam")


class Drivers(CommandTest):
    def driver(self, lines: int, *options: str) -> str:
        command = [sys.executable, str(ROOT / "bench" / "drivers.py"), "--lines", str(lines), *options]
        return self.write("driver.c", subprocess.run(command, capture_output=True, check=True).stdout)

    def test_many_procedures_are_refined_in_a_few_rounds(self) -> None:
        statistics = self.report(self.driver(3000), *SLAM, status=TRUE)["statistics"]
        self.assertGreater(statistics["predicates"], 30)
        self.assertLess(statistics["refinements"], 10)

    def test_the_planted_bug_is_found(self) -> None:
        self.assertEqual(self.report(self.driver(1000, "--bug"), *SLAM, status=FALSE)["property"], "rule")

    def test_auto_turns_to_slam_where_inlining_explodes(self) -> None:
        self.assertEqual(self.report(self.driver(3000), *RULE, status=TRUE)["engine"], "slam")

    def test_a_predicate_map_needs_no_refinement(self) -> None:
        driver, predicates = self.driver(500), self.write("driver.predicates", "")
        self.verify(driver, *SLAM, "--predicate-map", predicates, status=TRUE)
        self.verify(driver, *SLAM, "--predicates", predicates, "--no-refine", status=TRUE)


if __name__ == "__main__":
    unittest.main()
