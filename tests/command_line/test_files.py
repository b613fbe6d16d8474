"""Drawings and predicate maps."""
import html
import subprocess
import unittest

from support import CLASSICS, FALSE, HEAP, RECURSIVE, SAFE, TRUE, UNKNOWN, CommandTest, Word


class Drawings(CommandTest):
    def rendered(self, name: str) -> str:
        done = subprocess.run(["dot", "-Tsvg", self.folder / name], capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return html.unescape(done.stdout)

    def test_the_automata_keep_the_users_text(self) -> None:
        self.write("a.c", '#include <assert.h>\nint main(int lt) {\n  assert(lt != \'"\' && "&lt; \\n é"[0]);\n}\n')
        self.verify("a.c", "--dot-cfa", "cfa.dot", status=FALSE)
        picture = self.rendered("cfa.dot")
        self.assertIn(">main<", picture)
        self.assertIn('"&lt; \\n ', picture)

    def test_there_is_a_graph_for_each_refinement(self) -> None:
        self.write("a.c", SAFE)
        for engine in ("predicate", "impact"):
            with self.subTest(engine):
                report = self.report("a.c", "--engine", engine, "--dot-arg", "arg.dot", status=TRUE)
                refinements = report["statistics"]["refinements"]
                self.assertGreater(refinements, 0)
                self.assertEqual({path.name for path in self.folder.glob(f"arg.{engine}-*")},
                                 {f"arg.{engine}-{n + 1}.dot" for n in range(refinements)})
                self.assertIn("main:", self.rendered(f"arg.{engine}-1.dot"))
                self.assertIn("down", self.rendered("arg.dot"))


class PredicateMaps(CommandTest):
    def test_a_map_makes_refinement_needless(self) -> None:
        programs: list[Word] = [self.write("a.c", SAFE), CLASSICS / "lock-retry.c", CLASSICS / "lock-step.c"]
        programs += [self.write("heap.c", HEAP), self.write("recursive.c", RECURSIVE)]
        for program in programs:
            with self.subTest(program):
                arguments = [program, "--property", "assertions"]
                self.verify(*arguments, "--no-refine", status=UNKNOWN)
                self.verify(*arguments, "--predicate-map", "map", status=TRUE)
                report = self.report(*arguments, "--predicates", "map", "--no-refine", status=TRUE)
                self.assertEqual(report["statistics"]["refinements"], 0)

    def test_the_address_of_an_element_that_is_a_variable(self) -> None:
        self.write("a.c", "int main(void) {\n  int a[4] = {1, 2, 3, 4}, sum = 0;\n"
                   "  for (int *p = a; p < a + 4; p++) sum |= *p;\n  return sum;\n}\n")
        self.write("map", "main { p == &a[0], p == &a[1], p == &a[2], p == &a[3], p == &main::a[4] }")
        self.verify("a.c", "--no-refine", status=UNKNOWN)
        self.verify("a.c", "--no-refine", "--predicates", "map", status=TRUE)


if __name__ == "__main__":
    unittest.main()
