"""Boolean programs: their traces, the states at a label, options and limits."""
import subprocess
import sys
import unittest

from support import FALSE, ROOT, SAFE, TRUE, UNKNOWN, CommandTest

CASES = ROOT / "tests/cli/boolean"

FLIP = """decl g;
bool flip(a) begin L: return !a; end
void main() begin
  decl x, {y > 0};
  x, {y > 0} := T, F;  // café
  while (*) do x, {y > 0} := {y > 0}, x; od
  g := flip(x);
  L: assert(g => x);
  if (x & {y > 0}) then never: skip; fi
end
"""


def names(count: int) -> list[str]:
    return [f"b{index}" for index in range(count)]


class BooleanPrograms(CommandTest):
    def test_the_trace_is_shortest_and_shows_values(self) -> None:
        report = self.report(self.write("a.bp", FLIP), status=FALSE)
        self.assertEqual((report["engine"], report["checked"], report["property"]), ("bebop", True, "assertions"))
        run = report["counterexample"]
        self.assertEqual((run["line"], run["length"]), (8, "7"))
        self.assertEqual([(step["line"], step["depth"]) for step in run["steps"]],
                         [(5, 0), (6, 0), (6, 0), (6, 0), (7, 0), (2, 1), (8, 0)])
        self.assertEqual(run["steps"][2]["values"], ["x = F", "{y > 0} = T"])

    def test_a_long_trace_is_abridged(self) -> None:
        run = self.report(CASES / "chain100-bug.bp", "--trace-steps", "10", status=FALSE)["counterexample"]
        self.assertGreater(int(run["length"]), 100)
        self.assertEqual([step["follows_gap"] for step in run["steps"]], [index == 5 for index in range(10)])
        self.assertIn("assert", run["steps"][-1]["text"])

    def test_a_trace_may_be_longer_than_any_machine_word_counts(self) -> None:
        text = "".join(f"p{index}() begin p{index + 1}(); p{index + 1}(); end\n" for index in range(100))
        self.write("a.bp", text + "p100() begin end main() begin p0(); assert(F); end")
        self.assertIn(f"of length {2 ** 101}:", self.verify("a.bp", status=FALSE).stdout)

    def test_states_at_labels(self) -> None:
        self.write("a.bp", FLIP)
        states = self.report("a.bp", "--states-at", "L", "--states-at", "main:never", status=FALSE)["states"]
        self.assertEqual([(each["function"], each["label"]) for each in states],
                         [("flip", "L"), ("main", "L"), ("main", "never")])
        self.assertEqual((states[0]["text"], states[2]["text"]), ("T", "F"))
        self.assertEqual(set(states[1]["text"].split(" | ")), {"(x & !{y > 0} & !g)", "(!x & {y > 0} & g)"})
        self.assertIn("a.bp:9, at never in main: F", self.verify("a.bp", "--states-at", "never", status=FALSE).stdout)
        self.rejects("a.bp", "--states-at", "flip:never", saying="no label 'flip:never'")

    def test_a_set_with_no_short_sum_of_products_is_printed_in_parts(self) -> None:
        self.write("a.bp", f"main({', '.join(names(60))}) begin assume({' ^ '.join(names(60))}); L: skip; end")
        self.assertIn("@1 where @1 = ", self.report("a.bp", "--states-at", "L", status=TRUE)["states"][0]["text"])

    def test_files_as_users_save_them(self) -> None:
        expected = self.verify(self.write("a b.bp", FLIP), status=FALSE).stdout
        for content in (FLIP.replace("\n", "\r\n").encode(), FLIP.encode("utf-8-sig"), FLIP.encode("latin-1")):
            self.assertEqual(self.verify(self.write("a b.bp", content), status=FALSE).stdout, expected)
        self.report(self.write("c.bp", b'main({"\xe9\\}) begin assert({"\xe9\\}); end'), status=FALSE)

    def test_bad_input(self) -> None:
        self.write("a.bp", "main() begin\n  x := T;\nend")
        self.rejects("a.bp", saying=r"a\.bp:2:3: error: 'x' is not declared")
        self.rejects("missing.bp", saying="cannot read")

    def test_options(self) -> None:
        self.write("a.bp", FLIP)
        self.write("a.c", SAFE)
        self.verify("a.bp", "--entry", "flip", "--engine", "bebop", "--property", "assertions", status=TRUE)
        self.assertIn("--unwind has no effect", self.verify("a.bp", "--unwind", "1", status=FALSE).stderr)
        for option, value in (("--harness", "h.c"), ("--rule", "stdio"), ("--dot-cfa", "a.dot")):
            self.rejects("a.bp", option, value, saying=f"{option} is for C")
        self.rejects("a.bp", "--engine", "bmc", saying="is bebop")
        self.rejects("a.bp", "--property", "no-overflow", saying="only property")
        self.rejects("a.bp", "a.c", saying="only input")
        self.rejects("a.c", "--engine", "bebop", saying="for Boolean programs")
        self.rejects("a.c", "--states-at", "L", saying="for Boolean programs")

    def test_the_time_limit_ends_a_long_count(self) -> None:
        bits = names(60)
        sums = ", ".join(f"{bit} ^ ({' & '.join(['T', *bits[:index]])})" for index, bit in enumerate(bits))
        self.write("a.bp", f"main() begin decl {', '.join(bits)}; {', '.join(bits)} := {', '.join('F' * 60)};"
                           f"while T do {', '.join(bits)} := {sums}; assert(!b59); od end")
        self.assertIn("time", self.report("a.bp", "--timeout", "0.5", status=UNKNOWN)["reason"])

    def test_work_grows_linearly_on_the_benchmark_family(self) -> None:
        images = []
        for levels in (100, 200, 300):
            text = subprocess.check_output([sys.executable, ROOT / "bench/bebop_family.py", "--print", str(levels)])
            self.write("a.bp", text)
            images.append(self.report("a.bp", status=FALSE)["statistics"]["images"])
        self.assertLess(images[2] - images[1], 1.1 * (images[1] - images[0]))


if __name__ == "__main__":
    unittest.main()
