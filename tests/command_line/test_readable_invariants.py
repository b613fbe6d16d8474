"""Invariants and preconditions read as a C programmer writes them."""
import json
import unittest

from support import TRUE, CommandTest, Word

VALID = r"requires n >= 0 && \valid(a + (0 .. n-1));"
EACH = r"ensures \forall integer k; 0 <= k < n ==>"


class ReadableInvariants(CommandTest):
    def infer(self, contract: str, code: str, *options: Word) -> str:
        source = self.write("a.c", f"int g[50];\n/*@ {contract} */\n{code}\n")
        done = self.predicant("infer", source, "--entry", "f", *options, status=TRUE)
        self.assertNotRegex(done.stdout, r"memory_of|object_of|\\raw")
        self.assertNotIn("warning", done.stderr)
        return done.stdout

    def test_a_frame_is_an_assigns_clause(self) -> None:
        self.assertIn("assigns a[0 .. n - 1]", self.infer(
            f"{VALID} assigns a[0 .. n-1];", "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }"))

    def test_a_pointer_into_a_global_array(self) -> None:
        self.assertIn("0 <= k < p - &g[0] ==> g[k] == 1", self.infer(
            r"ensures \forall integer k; 0 <= k < 50 ==> g[k] == 1;",
            "void f(void) { for (int *p = g; p != g + 50; p++) *p = 1; }", "--algorithm", "lfp"))

    def test_two_pointers_that_walk_can_be_annotated(self) -> None:
        self.assertIn(r"a - \at(a, Pre) == b - \at(b, Pre)", self.infer(
            rf"{VALID} requires \valid(b + (0 .. n-1)) && \separated(a + (0 .. n-1), b + (0 .. n-1));"
            f"{EACH} a[k] == b[k];", "void f(char *a, char *b, int n) {\n while (n-- > 0) *a++ = *b++;\n}",
            "--annotate", self.write("out.c", "")))

    def test_the_first_cell_of_an_array_has_an_index(self) -> None:
        self.assertIn("a[0] == 0", self.infer(
            f"{VALID} requires n > 0; {EACH} a[k] == 0;",
            "void f(int *a, int n) { for (int i = 1; i < n; i++) a[i] = 0; }", "--precondition"))

    def test_a_precondition_undoes_the_update_of_a_cell(self) -> None:
        report = json.loads(self.infer(
            f"{VALID} {EACH} a[k] > 0;", "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i]++; }",
            "--precondition", "--json"))
        self.assertIn(r"\forall integer k; 0 <= k < n ==> a[k] >= 0", report["preconditions"])


if __name__ == "__main__":
    unittest.main()
