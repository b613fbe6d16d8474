"""A harness turns a broken ACSL clause into a native failure, or says why it cannot."""
import subprocess
import unittest
from typing import Any

from support import FALSE, CommandTest, Word

VALID = r"requires 0 <= n; requires \valid(a + (0 .. n-1));"


class ContractHarnesses(CommandTest):
    def native_run(self, report: Any) -> subprocess.CompletedProcess[str]:
        harness = report["harness"]
        self.assertEqual(harness["obstacles"], [])
        built = subprocess.run(["bash", "-c", harness["command"]], cwd=self.folder, capture_output=True, text=True,
                               errors="replace")
        self.assertEqual(built.returncode, 0, built.stderr)
        return subprocess.run([harness["executable"]], cwd=self.folder, capture_output=True, text=True,
                              errors="replace", timeout=60)

    def refute(self, *arguments: Word) -> Any:
        return self.report("--harness", "h.c", "--property", "assertions", *arguments, status=FALSE)

    def fails_natively(self, *arguments: Word) -> Any:
        report = self.refute(*arguments)
        ran = self.native_run(report)
        self.assertNotEqual(ran.returncode, 0, ran.stderr)
        self.assertIn(report["counterexample"]["message"], ran.stderr)
        return report

    def test_each_kind_of_clause(self) -> None:
        for name, source in {
            "ensures": rf"""/*@ {VALID} ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[n-1-k]); */
                void f(int *a, int n) {{ for (int i = 0; i < n; i++) a[i] = a[n-1-i]; }}""",
            "result": rf"""/*@ {VALID}
                ensures \result < n ==> \exists integer k; 0 <= k < n && a[k] == \old(a[\result]) + 1; */
                int f(int *a, int n) {{ if (n == 2) {{ n = 0; return 1; }} return n; }}""",
            "two variables": rf"""/*@ {VALID} ensures \forall integer k, l; 0 <= k < l < n ==> a[k] <= a[l]; */
                void f(int a[], int n) {{ if (n > 1) a[1] = a[0]; }}""",
            "assert": rf"""/*@ {VALID} */ void f(int *a, int n) {{
                if (n == 3) /*@ assert a[2] + 1 <= 2147483647; */ n = 0; }}""",
            "for": rf"""/*@ {VALID} */ void f(int *a, int n) {{
                //@ loop invariant \forall integer k; 0 <= k <= i && k < n ==> a[k] == \at(a[k], Pre);
                for (int i = 0; ; i++) {{ if (i == n) break; a[i] = 0; }} }}""",
            "while": "void f(int n) { /*@ loop invariant n != 3; */ while (n > 0) n--; }",
            "do": "void f(int n) { if (n > 4) /*@ loop invariant n != 3; */ do n--; while (n > 0); }",
            "requires": """/*@ requires x > 0; */ int g(int x);
                int g(int y) { return y; } int f(int n) { return n < 0 ? 0 : g(n); }""",
            "two comments": "//@ requires 0 <= x\n//@ <= 9;\nvoid g(int x) {} void f(int n) { if (n > 0) g(n); }",
            "constant": r"""/*@ requires \valid(p); */ void g(int *p) {}
                const int k = 1; void f(void) { g((int *)&k); }""",
            "few cells": r"""/*@ requires \valid(a + (0 .. 2)); ensures a[1] != 5 || a[2] != 6; */ void f(int *a) {}""",
            "valid": rf"""/*@ requires \valid(p + (0 .. m-1)); */ void g(int *p, int m) {{}}
                /*@ {VALID} requires n == 3; */ void f(int *a, int n) {{ g(a, n); g(a + 1, n); }}""",
            "separated": rf"""/*@ requires \separated(p, q); */ void g(int *p, int *q) {{}}
                /*@ {VALID} */ void f(int *a, int n) {{ if (n > 0) g(a, a + n - 1); }}""",
        }.items():
            with self.subTest(name):
                self.fails_natively(self.write("a.c", source + "\n"), "--entry", "f")

    def test_the_check_passes_where_the_clause_holds(self) -> None:
        source = rf"""/*@ {VALID} ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[k]) / 2; */
            void f(int *a, int n) {{ for (int i = 0; i < n; i++) a[i] /= 3; }}"""
        report = self.fails_natively(self.write("a.c", source), "--entry", "f")
        self.write("h.c", (self.folder / "h.c").read_text().replace("/= 3", "/= 2"))
        ran = self.native_run(report)
        self.assertEqual((ran.returncode, ran.stderr), (0, ""))

    def test_arrays_that_overlap(self) -> None:
        source = rf"""/*@ {VALID} requires \valid(b + (0 .. n-1));
                ensures \forall integer k; 0 <= k < n ==> b[k] == \old(a[k]); */
            void f(int *a, int *b, int n) {{ for (int i = 0; i < n; i++) b[i] = a[i]; }}"""
        report = self.fails_natively(self.write("a.c", source), "--entry", "f")
        self.assertRegex(" ".join(each["text"] for each in report["counterexample"]["inputs"]), r"b starts as a \+ \d")

    def test_inputs_are_named_as_in_the_source(self) -> None:
        self.write("a.c", rf"""struct s {{ int x, y; }}; short g[100];
            /*@ {VALID} requires \valid(p); ensures n != 2 || a[0] != 1 || a[1] != 0 || p->y != 4 || g[n] != 9; */
            void f(int *a, int n, struct s *p) {{}}""")
        self.fails_natively("a.c", "--entry", "f")
        text = self.verify("a.c", "--entry", "f", status=FALSE).stdout
        for part in ("n = 2, ", "a[0] = 1, a[1] = 0", "p->y = 4", "g[2] = 9"):
            self.assertIn(part, text)

    def test_a_contract_in_a_header_of_a_file_as_windows_saves_it(self) -> None:
        self.write("my code/a.h", "#define LIMIT 7\n/*@ ensures \\result < LIMIT; */\nint next(int);\n")
        self.write("my code/a.c", b'\xef\xbb\xbf#include "a.h"\r\n'
                   b'int next(int x) { /* caf\xe9 */\r\n  return x + 1;\r\n}\r\n'
                   b"int main(void) { return next(next(5)) * 0; }\r\n")
        self.fails_natively("my code/a.c")

    def test_pointers_in_globals_and_in_memory(self) -> None:
        self.write("a.c", r"""struct vector { long size; char *items; }; int *counter;
            /*@ requires \valid(v) && v->size == 3 && \valid(v->items + (0 .. 2)) && \valid(counter);
                requires \separated(v, v->items + (0 .. 2), counter);
                ensures \result != 12; */
            int f(struct vector *v) { return *counter == 5 ? v->items[2] : 0; }""")
        report = self.fails_natively("a.c", "--entry", "f")
        self.assertIn("v->items[2] starts as 12", [each["text"] for each in report["counterexample"]["inputs"]])

    def test_an_array_is_no_longer_than_the_contract_says(self) -> None:
        self.write("a.c", f"/*@ {VALID} requires 0 < n < 9; */ int f(int *a, int n) {{ return a[n]; }}")
        ran = self.native_run(self.report("a.c", "--entry", "f", "--harness", "h.c", status=FALSE))
        self.assertIn("heap-buffer-overflow", ran.stderr)

    def test_a_clause_without_a_check_is_named(self) -> None:
        for source, reason in (
                ("int g; /*@ assigns \\nothing; */ void f(void) { g = 1; }", "does not watch 'assigns'"),
                ("/*@ ensures \\forall integer k; k * k != n; */ void f(int n) {}", "gives k no lower bound"),
                ("/*@ requires x > 0; */ void g(int x); void f(int n) { g(n); }", "its function has no body"),
                ("struct s { int x; }; /*@ ensures v.x > 0; */ void f(struct s v) {}", "a struct by value")):
            with self.subTest(reason):
                self.assertIn(reason, self.refute(self.write("a.c", source), "--entry", "f")["harness"]["obstacles"][0])


if __name__ == "__main__":
    unittest.main()
