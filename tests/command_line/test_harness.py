"""A harness, built with the command that it names, makes the program fail as reported."""
import re
import subprocess
import unittest
from typing import Any

from support import CLASSICS, DECLARATIONS, FALSE, UNSAFE, CommandTest, Done, Word

HEADERS = ("assert", "fcntl", "stdio", "stdlib", "string", "time", "unistd")
PRELUDE = "".join(f"#include <{header}.h>\n" for header in HEADERS) + DECLARATIONS
ERROR_CALL = "reach_error was called"


def input_texts(report: Any) -> list[str]:
    return [each["text"] for each in report["counterexample"]["inputs"]]


class Harnesses(CommandTest):
    def replay(self, *arguments: Word, harness: str = "h.c") -> tuple[Any, str]:
        """The report, and what the failing native run printed."""
        report = self.report("--harness", harness, *arguments, status=FALSE)
        self.assertEqual(report["harness"]["obstacles"], [])
        source = (self.folder / harness).read_text()
        build, run = (re.findall(f"^// {step}: (.*)$", source, re.MULTILINE)[0] for step in ("Build", "Run"))
        self.assertEqual(build, report["harness"]["command"])
        built = self.shell(build)
        self.assertEqual(built.returncode, 0, built.stderr + source)
        ran = self.shell(run)
        self.assertNotEqual(ran.returncode, 0, ran.stderr + source)
        return report, ran.stderr

    def shell(self, command: str) -> Done:
        return subprocess.run(["bash", "-c", command], cwd=self.folder, capture_output=True, text=True,
                              errors="replace", timeout=120)

    def program(self, body: str, above: str = "") -> str:
        return self.write("a.c", f"{PRELUDE}{above}\nint main(void) {{\n"
                          f"  int n = __VERIFIER_nondet_int();\n  {body}\n  return 0;\n}}\n")

    def test_each_unsafe_classic(self) -> None:
        programs = sorted(CLASSICS.glob("*-bug.c"))
        self.assertGreater(len(programs), 10)
        for program in programs:
            with self.subTest(program.name):
                checked = re.findall(r"--property (\S+)", program.read_text())[0]
                _, errors = self.replay(program, "--property", checked)
                self.assertIn("division by zero" if checked == "no-div-by-zero" else ERROR_CALL, errors)

    def test_each_sanitizer(self) -> None:
        above = "static int *escape(void) { int local = 1, *p = &local; return p; }"
        for checked, body, symptom in (
                ("assertions", "assert(n != 5);", "Assertion `n != 5' failed"),
                ("no-overflow", "n = n + 9;", "signed integer overflow"),
                ("no-overflow", "n = -n;", "negation of"),
                ("no-div-by-zero", "n = 9 / (n ^ 3);", "division by zero"),
                ("valid-shift", "if (n > 0) n = 1u << n;", "shift exponent"),
                ("valid-deref", "int a[4] = {0}; if (n >= 0 && n <= 4) n = *(a + n);", "stack-buffer-overflow"),
                ("valid-deref", "int a[4] = {0}; if (n == 4000) n = a[n];", "index 4000 out of bounds"),
                ("valid-deref", "char *p = malloc(4); if (p && n == 4) p[n] = 0;", "heap-buffer-overflow"),
                ("valid-deref", "int *p = n == 3 ? 0 : &n; n = *p;", "null pointer"),
                ("valid-deref", "int *p = malloc(4); free(p); if (p) *p = n;", "heap-use-after-free"),
                ("valid-deref", "int *p; { int x = 1; p = &x; } n = *p;", "stack-use-after-scope"),
                ("valid-deref", "n = *escape();", "stack-use-after-return"),
                ("valid-free", "void *p = malloc(4); free(p); if (n == 2) free(p);", "double-free"),
                ("valid-memtrack", "void *p = malloc(4); if (n != 2) free(p);", "detected memory leaks")):
            with self.subTest(body):
                report, errors = self.replay(self.program(body, above), "--property", checked)
                self.assertEqual(report["property"], checked)
                self.assertIn(symptom, errors)
                if checked != "valid-memtrack":
                    self.assertIn(f"a.c:{report['counterexample']['line']}", errors)

    def test_values_are_exact(self) -> None:
        for name, type_, condition in (
                ("float", "float", "x * 3 == 1.0f"),
                ("float", "float", "*(unsigned *)&x == 0xffc01234"),
                ("double", "double", "x > 0 && x < 1e-323"),
                ("double", "double", "x == 0 && 1 / x < 0"),
                ("double", "double", "x < -1.7976931348623157e308"),
                ("longlong", "long long", "x < -9223372036854775807"),
                ("ulonglong", "unsigned long long", "x + 1 == 0"),
                ("char", "char", "x == -128"),
                ("bool", "_Bool", "x"),
                ("pointer", "void *", "!x")):
            for model in ("LP64", "ILP32"):
                with self.subTest(condition, model=model):
                    self.program(f"{type_} x = __VERIFIER_nondet_{name}(); if ({condition}) reach_error();",
                                 f"{type_} __VERIFIER_nondet_{name}(void);")
                    _, errors = self.replay("a.c", "--property", "assertions", "--data-model", model)
                    self.assertIn(ERROR_CALL, errors)

    def test_the_right_allocation_fails(self) -> None:
        for allocation in ("malloc(4)", "calloc(1, 4)", "realloc(0, 4)", 'strdup("text")'):
            with self.subTest(allocation):
                self.program(f"void *a = malloc(1), *b = {allocation}, *c = {allocation}, *d = malloc(1);\n"
                             "  if (a && b && !c && d) reach_error();")
                self.assertIn(ERROR_CALL, self.replay("a.c")[1])

    def test_whatever_is_undefined_gets_defined(self) -> None:
        self.program("__VERIFIER_assume(n > 3); log_value(n, &setting); struct big b = fetch();\n"
                     "  if (sensor() == 7 && sensor() == -2) reach_error();",
                     "short sensor(void); void log_value(int, const int *); extern int setting;\n"
                     "struct big { long a[9]; } fetch(void); void absent(void); void unused(void) { absent(); }")
        self.assertIn(ERROR_CALL, self.replay("a.c")[1])

    def test_a_function_without_a_body_writes(self) -> None:
        self.program("short x = 0; double y = 0; fill(1, &x, &y); if (x != 5 || mode != 2 || fetch() != 4) return 0;\n"
                     "  fill(2, &x, &y); if (x == -6 && y == 0.5 && mode == 3) reach_error();",
                     "int mode; void fill(int, short *, double *); int fetch(void);")
        for arguments in (["--data-model", "LP64"], ["--data-model", "ILP32"]):
            with self.subTest(arguments):
                report, errors = self.replay("a.c", *arguments)
                self.assertIn(ERROR_CALL, errors)
                self.assertIn("fill stores -6 through argument 2", input_texts(report))
                self.assertIn("fill sets mode to 3", input_texts(report))

    def test_an_error_function_with_a_harmless_body(self) -> None:
        self.program("if (n == 1) reach_error();", "void reach_error(void) {}")
        self.assertIn(ERROR_CALL, self.replay("a.c")[1])

    def test_an_entry_function_gets_its_arguments_and_globals(self) -> None:
        self.program("", "static int mode; long sensor(int);\nstatic void step(char c, double d) {\n"
                     "  if (mode == 4 && c == 'x' && d == 0.25 && sensor(c) == 9) reach_error();\n}")
        self.assertIn(ERROR_CALL, self.replay("a.c", "--entry", "step")[1])

    def test_main_gets_its_argument_count(self) -> None:
        self.write("a.c", DECLARATIONS + "int main(int argc, char **argv) { if (argc == 3) reach_error(); }")
        self.assertIn(ERROR_CALL, self.replay("a.c")[1])

    def test_main_gets_its_arguments(self) -> None:
        self.write("a.c", PRELUDE + "int main(int argc, char **argv) {\n"
                   '  if (argc > 2 && !strcmp(argv[2], "-v") && !strcmp(argv[1], "a\\"")) reach_error();\n}')
        report, errors = self.replay("a.c", "--property", "assertions")
        self.assertIn(ERROR_CALL, errors)
        self.assertEqual(input_texts(report)[-2:], ['argv[1] = "a\\""', 'argv[2] = "-v"'])

    def test_an_entry_function_gets_what_its_pointer_points_to(self) -> None:
        self.program("", "void step(long *p) { if (*p == -70000) reach_error(); }")
        self.assertIn(ERROR_CALL, self.replay("a.c", "--entry", "step")[1])

    def test_library_inputs_are_shown_and_supplied(self) -> None:
        for setup, condition, shown in (
                ("", "rand() == 77 && rand() == 5", "rand() returns 77"),
                ("time_t t; time(&t);", "t == 9", "time() returns 9"),
                ("int c; for (n = 0; n < 3; n++) if (getchar() != 'a' + n) return 0;",
                 "getc(stdin) == EOF && feof(stdin)", 'getchar() reads "abc"'),
                ("", 'scanf("%d", &n) == 1 && n == 28', "scanf() returns 1, stores 28"),
                ("char s[4]; double d;", 'scanf("%2d %3s %lf", &n, s, &d) == 3 && !strcmp(s, "one") && d == 0.5',
                 'scanf() returns 3, stores a value, "one", 0.5'),
                ("char s[2];", '''scanf("%2c%d", s, &n) == 2 && s[1] == 'b' && s[0] == 'a' && n == 1''',
                 'scanf() returns 2, stores "ab", 1'),
                ("", 'scanf("%d", &n) == EOF', "scanf() returns EOF"),
                ("char s[4];", 'fgets(s, 4, stdin) && !strcmp(s, "ok\\n")', 'fgets() reads "ok\\n"'),
                ("char s[400], t[400];", "fgets(s + 5, 3, stdin) && fgets(t, 2, stdin) && t[0] == 'c' && "
                 "s[6] == 'b' && s[5] == 'a'", 'fgets() reads "ab"'),
                ('FILE *f = fopen("absent", "r"); struct { short a, b; } s;',
                 "f && fread(&s, 4, 1, f) == 1 && s.b == 0x6463 && s.a == 0x6261", 'fread() reads "abcd"'),
                ("char *s = 0; size_t size = 0;", "getline(&s, &size, stdin) == 1 && *s == 'q'",
                 'getline() reads "q"'),
                ('char c; int f = open("absent", O_RDONLY);', "f == 7 && read(f, &c, 1) == 1 && c == 1 && !close(f)",
                 'read() reads "\\001"'),
                ('char *s = getenv("A");', 's && !strcmp(s, "on") && s == getenv("A") && !getenv("PATH")',
                 'getenv() returns "on"')):
            with self.subTest(condition):
                self.program(f"{setup}\n  if ({condition}) reach_error();")
                report, errors = self.replay("a.c", "--property", "assertions", "--engine", "bmc")
                self.assertIn(ERROR_CALL, errors)
                self.assertIn(shown, input_texts(report))

    def test_long_input_overflows_its_buffer(self) -> None:
        for read in ('scanf("%s", s)', "fgets(s, 80, stdin)"):
            with self.subTest(read):
                self.assertIn("stack-buffer-overflow", self.replay(self.program(f"char s[8]; {read};"))[1])

    def test_an_obstacle_is_named_once(self) -> None:
        self.program("volatile int port = 0; if (port && port && port) reach_error();")
        self.assertEqual(len(self.report("a.c", "--harness", "h.c", status=FALSE)["harness"]["obstacles"]), 1)

    def test_paths_and_flags_are_quoted(self) -> None:
        self.write("my headers/limit.h", "#define LIMIT (BASE)\n")
        for name in ("it's $(a) \"file\" */.c/a.c", "two\nlines\\.c", "caf\udce9.c"):
            with self.subTest(ascii(name)):
                self.write(name, "#include <limit.h>\n" + UNSAFE.replace("41", "LIMIT"))
                _, errors = self.replay(name, "--", "-I", "my headers", "-DBASE=4 * 5", "-fbracket-depth=99",
                                        harness="the harness.c")
                self.assertIn(ERROR_CALL, errors)

    def test_it_says_why_there_is_no_replay(self) -> None:
        for checked, body, cause in (
                ("assertions", "int unset; if (unset == 77) reach_error();", "uninitialised unset"),
                ("assertions", "volatile int port = 0; if (port) reach_error();", "volatile"),
                ("error-label", "ERROR:;", "label")):
            with self.subTest(body):
                done = self.verify(self.program(body), "--property", checked, "--harness", "h.c", status=FALSE)
                for text in (done.stdout, (self.folder / "h.c").read_text()):
                    self.assertRegex(text, f"No native replay is possible.*\n.*{cause}")


if __name__ == "__main__":
    unittest.main()
