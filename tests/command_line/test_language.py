"""The front end's limits, linking, and the assumptions that it lists."""
import subprocess
import unittest

from support import FALSE, TRUE, CommandTest


def program(body: str) -> str:
    return f"extern void reach_error(void);\nint main(int x) {{\n{body}\n}}\n"


class Limits(CommandTest):
    def test_input_within_the_limits_is_verified(self) -> None:
        for body in ("x = " + "(" * 2000 + "x" + ")" * 2000 + ";",
                     "".join(f"if (x == {n}) x--; else " for n in range(3000)) + ";",
                     "x = x" + " | x" * 20_000 + ";",
                     "static char big[1L << 39]; big[x] = 1;"):
            with self.subTest(body[:30]):
                self.verify(self.write("a.c", program(body + " if (x < 0) reach_error();")), status=TRUE)

    def test_input_past_a_limit_is_refused_with_its_position(self) -> None:
        for body, cause in (("x = " + "(" * 3000 + "x" + ")" * 3000 + ";", "maximum of 2048"),
                            ("if (x) " * 11_000 + ";", "limit of 5000 levels"),
                            ("x = " + "!" * 1_000_000 + "x;", "limit of 50000 tokens"),
                            ("static char big[1L << 41]; big[x] = 1;", "limit of 1024 GiB")):
            with self.subTest(cause):
                self.rejects(self.write("a.c", program(body)), saying=rf"a\.c:3:\d+: .*{cause}")

    def test_a_file_past_the_limit_is_refused(self) -> None:
        with open(self.folder / "a.c", "wb") as file:
            file.truncate((64 << 20) + 1)
        self.rejects("a.c", saying=r"a\.c: .*limit of 64 MiB")


class Linking(CommandTest):
    def test_two_definitions_clash(self) -> None:
        self.write("a.c", "int shared = 1;\nint main(void) { return shared; }\n")
        self.rejects("a.c", self.write("b.c", "\nint shared = 2;\n"), saying=r"b\.c:2:5: .*already defined at a\.c:1:5")

    def test_tentative_definitions_merge_only_under_fcommon(self) -> None:
        self.write("a.c", "int shared;\n" + program("if (shared == 2) reach_error();"))
        self.write("b.c", "int shared = 2;\n")
        self.rejects("a.c", "b.c", saying="already defined")
        self.verify("a.c", "b.c", "--", "-fcommon", status=FALSE)

    def test_a_function_is_no_variable(self) -> None:
        self.write("a.c", "extern int thing;\nint main(void) { return thing; }\n")
        self.rejects("a.c", self.write("b.c", "void thing(void) {}\n"), saying=r"a\.c:1:12: .*another kind of thing")


class Preprocessed(CommandTest):
    def test_what_gcc_makes_of_the_headers_is_understood(self) -> None:
        headers = "".join(f"#include <{name}.h>\n" for name in ("ctype", "math", "stdio", "stdlib", "string"))
        self.write("a.c", headers + program("""char text[SIZE];
            snprintf(text, 3, "%d", 42);
            strcat(text, "a");
            if (atoi(text) != 42 || !isalpha(text[2]) || toupper(text[2]) != 'A' || isnan(1.0 * x)) reach_error();"""))
        for flags in (["-O0"], ["-O2", "-D_FORTIFY_SOURCE=2", "-D_GNU_SOURCE"]):
            for size, status in ((4, TRUE), (3, FALSE)):
                with self.subTest(flags=flags, size=size):
                    subprocess.run(["gcc", "-E", *flags, f"-DSIZE={size}", "a.c", "-o", "a.i"], cwd=self.folder,
                                   check=True)
                    self.verify("a.i", status=status)
                    self.verify("a.c", "--", *flags, f"-DSIZE={size}", status=status)


class Assumptions(CommandTest):
    def test_each_is_listed(self) -> None:
        for body, assumption in (("void outside(void); outside();", "outside has no body"),
                                 ("extern int setting; return setting;", "setting has no definition"),
                                 ('__asm__("nop");', r"inline assembly at a\.c:3"),
                                 ("if (x == 5) __builtin_unreachable();", "never reached"),
                                 ("free(malloc(1));", "valid-free is not checked")):
            with self.subTest(body):
                report = self.report(self.write("a.c", program(body)), "--property", "assertions", status=TRUE)
                self.assertRegex("\n".join(report["assumptions"]), assumption)


if __name__ == "__main__":
    unittest.main()
