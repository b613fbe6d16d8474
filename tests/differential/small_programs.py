"""Random C programs that always end and read few enough inputs to try them all.

Their only undefined behaviour is signed overflow and division by zero, and no statement can have both, so the order
of evaluation never matters. Each program has one probe, a statement that the caller fills in.
"""
import dataclasses
import random

PROBE = "PROBE;"
TYPES = ["int"] * 5 + ["unsigned", "unsigned", "unsigned char", "signed char", "short", "unsigned short", "_Bool"]
SMALL = ["0", "1", "1", "2", "3", "4", "5", "7", "10", "-1", "-3"]
LARGE = ["127", "128", "255", "1000", "65535", "1073741824", "2147483647", "4294967295u", "-2147483647"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
DECLARATIONS = """extern _Bool __VERIFIER_nondet_bool(void);
extern char __VERIFIER_nondet_char(void);
extern void __VERIFIER_assume(int);
extern void reach_error(void);
struct pair { int first; unsigned char second; };
"""


@dataclasses.dataclass
class Program:
    source: str
    watched: str  # an expression without undefined behaviour, in scope at the probe
    reset: str  # statements that give the globals their first values again


@dataclasses.dataclass
class Scope:
    places: list[str]
    counters: list[str]  # may be read but not written, so that loops end
    in_loop: bool = False
    in_main: bool = True


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        # Most programs lack most features, or only bounded model checking would decide any.
        self.bits, self.products, self.large, self.memory, self.calls = (self.chance(0.35) for _ in range(5))
        self.types = TYPES if self.chance(0.5) else ["int"]
        self.functions: list[str] = []
        self.loops = 0
        self.spare_choices = 4
        self.watched = ""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: list[str]) -> str:
        return self.random.choice(choices)

    def constant(self) -> str:
        return self.pick(LARGE if self.large and self.chance(0.3) else SMALL)

    def place(self, scope: Scope) -> str:
        return self.pick(scope.places).replace("?", f"{self.pick(scope.counters)} & 3")

    def value(self, scope: Scope) -> str:
        return self.pick(scope.counters) if self.chance(0.3) else self.place(scope)

    def expression(self, scope: Scope, depth: int = 2) -> str:
        """Never a constant, whose overflow a compiler might fold away."""
        if depth == 0 or self.chance(0.3):
            return self.value(scope)
        a = self.expression(scope, depth - 1)
        b = self.constant() if self.chance(0.5) else self.expression(scope, depth - 1)
        forms = [f"{a} + {b}", f"{a} + {b}", f"{a} - {b}", f"{a} * {self.constant()}", f"-({a})",
                 f"({self.pick(self.types)}){a}", f"{self.condition(scope, 0)} ? {a} : {b}"]
        if self.bits:
            forms += [f"{a} {self.pick(list('&|^'))} {b}", f"~{a}", f"(unsigned){a} << ({b} & 7)", f"{a} >> ({b} & 7)"]
        if self.products:
            forms += [f"{a} * {b}", f"{a} {self.pick(list('/%'))} {self.pick(['2', '3', '8', '-5'])}"]
        return f"({self.pick(forms)})"

    def condition(self, scope: Scope, depth: int = 1) -> str:
        if depth > 0 and self.chance(0.25):
            return f"({self.condition(scope, 0)} {self.pick(['&&', '||'])} {self.condition(scope, 0)})"
        right = self.constant() if self.chance(0.6) else self.value(scope)
        return f"{self.expression(scope, depth)} {self.pick(COMPARISONS)} {right}"

    def branching(self, scope: Scope) -> str:
        """A condition, or an input as long as the inputs stay few."""
        cost = 4 if scope.in_loop else 1
        if scope.in_main and len(scope.counters) <= 3 and self.spare_choices >= cost and self.chance(0.4):
            self.spare_choices -= cost
            return "__VERIFIER_nondet_bool()"
        return self.condition(scope)

    def block(self, scope: Scope, depth: int, length: int = 0) -> list[str]:
        statements = [self.statement(scope, depth) for _ in range(length or self.random.randint(1, 3))]
        if scope.in_main and not self.watched and (length or self.chance(0.1)):
            self.watched = f"(long long){self.place(scope)}" + self.pick(["", f" - {self.value(scope)}"])
            statements.append([PROBE])
        return ["  " + line for statement in statements for line in statement]

    def statement(self, scope: Scope, depth: int) -> list[str]:
        if depth == 0 or self.chance(0.5):
            return [self.simple_statement(scope)]
        kind = self.pick(["if", "if", "else", "else", "switch", "loop", "loop", "loop"])
        if kind == "loop":
            return self.loop(scope, depth)
        if kind == "switch":
            lines = [f"switch ({self.value(scope)} % 4) {{"]
            for label in self.random.sample(["case 0:", "case 1:", "case -1:", "case 3:", "default:"], 3):
                lines += [label, *self.block(scope, 0), *["  break;"] * self.chance(0.7)]
            return [*lines, "}"]
        lines = [f"if ({self.branching(scope)}) {{", *self.block(scope, depth - 1)]
        return [*lines, *(["} else {", *self.block(scope, depth - 1)] if kind == "else" else []), "}"]

    def loop(self, scope: Scope, depth: int) -> list[str]:
        self.loops += 1
        i = f"i{self.loops}"
        bound = self.pick(["2", "4", "n"])
        body = self.block(dataclasses.replace(scope, counters=[*scope.counters, i], in_loop=True), depth - 1)
        if self.chance(0.6):
            return [f"for (int {i} = 0; {i} < {bound}; {i}++) {{", *body, "}"]
        if self.chance(0.5):
            return [f"{{ int {i} = {bound}; while ({i}-- > 0) {{", *body, "} }"]
        return [f"{{ int {i} = 0; do {{", *body, f"}} while (++{i} < {bound}); }}"]

    def simple_statement(self, scope: Scope) -> str:
        target = self.place(scope)
        forms = [f"{target} = {self.expression(scope)};"] * 3
        forms += [f"{target} {self.pick(['+=', '-='])} {self.pick([self.constant(), self.value(scope)])};"] * 3
        forms += [f"{target}{self.pick(['++', '--'])};", f"{target} = {self.constant()};"]
        if scope.in_loop:
            forms += [f"if ({self.condition(scope)}) {self.pick(['break', 'continue'])};"]
        if self.products:
            forms += [f"{target} = {self.value(scope)} {self.pick(list('/%'))} {self.value(scope)};"]
        if self.memory and scope.in_main:
            forms += [f"p = {self.pick(['&g', '&s.first', '&t.first', '&a[n & 3]'])};", self.pick(["s = t;", "t = s;"])]
        if self.functions:
            call = f"{self.pick(self.functions)}({self.expression(scope, 1)}, {'n' if scope.in_main else 'n & 1'}, p)"
            forms += [f"{{ int result = {call}; {target} = result; }}"] * 2
        return self.pick(forms)

    def function(self, name: str) -> list[str]:
        scope = Scope(["x", "x", "g", "h", *["*p"] * self.memory], ["n"], in_main=False)
        body = self.block(scope, 1)
        if self.chance(0.3):
            body += [f"  if (n > 0) {{ int inner = {name}(x, n - 1, p); x = inner + {self.value(scope)}; }}"]
        self.functions.append(name)
        return [f"{self.pick(self.types)} {name}({self.pick(self.types)} x, int n, int *p) {{", *body,
                f"  return {self.expression(scope)};", "}"]

    def program(self) -> Program:
        g, h = self.constant(), self.constant()
        lines = [f"int g = {g};", f"{self.pick(self.types)} h = {h};"]
        for number in range(self.random.randint(1, 2) * self.calls):
            lines += self.function(f"f{number}")
        lines += ["int main(void) {", "  int n = __VERIFIER_nondet_char();", "  __VERIFIER_assume(0 <= n && n <= 4);",
                  "  int m = __VERIFIER_nondet_char();", self.pick(["", "  if (m < -6 || m > 9) return 0;"])]
        lines += [f"  {self.pick(self.types)} {name} = {self.pick(['m', 'n', self.constant()])};" for name in "xyz"]
        lines += ["  int *p = &g, a[4] = {1, m};", "  struct pair s = {n, 2}, t = {0};"] * (self.memory or self.calls)
        places = ["x", "y", "z", "x", "y", "g", "h", *["*p", "a[?]", "a[1]", "s.first", "t.second"] * self.memory]
        lines += [*self.block(Scope(places, ["n", "m"]), 2, self.random.randint(3, 6)), "  return 0;", "}"]
        return Program(DECLARATIONS + "\n".join(lines) + "\n", self.watched, f"g = {g}; h = {h};")


def generate(seed: int) -> Program:
    return Generator(seed).program()
