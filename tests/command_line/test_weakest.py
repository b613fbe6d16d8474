"""The answers of `infer --precondition`, against the `// WEAKEST:` line of each program in tests/cli/preconditions.

Each question about the printed answers becomes an assertion in an empty function with the program's parameters and
`requires`. Bounded model checking decides it, with no help from the engine that gave the answers.
"""
import dataclasses
import itertools
import json
import re
import unittest
from pathlib import Path

from support import FALSE, ROOT, TRUE, CommandTest

CASES = ROOT / "tests/cli/preconditions"
LONGEST_ARRAY = 6
WEAKEST = re.compile(r"^// WEAKEST: (.*)$", re.MULTILINE)
FUNCTION = re.compile(r"/\*@(?P<contract>.*?)\*/\s*\w+ (?P<name>\w+)\((?P<parameters>.*?)\)", re.DOTALL)
REQUIRES = re.compile(r"requires (.*);$", re.MULTILINE)
LENGTH = re.compile(r"\\valid\(\w+ \+ \(0 \.\. (\w+)-1\)\)")


@dataclasses.dataclass
class Case:
    entry: str
    parameters: str
    requires: list[str]
    weakest: str


def read_case(path: Path) -> Case:
    source = path.read_text()
    function, weakest = FUNCTION.search(source), WEAKEST.search(source)
    if function is None or weakest is None:
        raise ValueError(f"{path} needs a function with a contract, and a WEAKEST line")
    bounds = [f"{length} <= {LONGEST_ARRAY}" for length in LENGTH.findall(function["contract"])]
    return Case(function["name"], function["parameters"], REQUIRES.findall(function["contract"]) + bounds, weakest[1])


class Weakest(CommandTest):
    def implies(self, case: Case, premise: str, conclusion: str) -> bool:
        clauses = "".join(f"requires {clause};\n" for clause in (*case.requires, premise))
        source = f"/*@ {clauses}*/\nvoid f({case.parameters}) {{\n  //@ assert {conclusion};\n}}\n"
        done = self.verify(self.write("question.c", source), "--entry", "f", "--property", "assertions",
                           "--engine", "bmc", status=(TRUE, FALSE))
        return done.returncode == TRUE

    def faults(self, case: Case, answers: list[str]) -> list[str]:
        faults = [f"unsatisfiable: {answer}" for answer in answers if self.implies(case, answer, r"\false")]
        faults += [f"redundant: {answer}" for answer, other in itertools.permutations(answers, 2)
                   if self.implies(case, answer, other)]
        if not self.implies(case, case.weakest, " || ".join(f"({answer})" for answer in answers) or r"\false"):
            faults.append("too strong")
        return faults

    def test_the_answers_are_weakest_satisfiable_and_incomparable(self) -> None:
        programs = [path for path in sorted(CASES.glob("*.c")) if WEAKEST.search(path.read_text())]
        self.assertTrue(programs)
        for path in programs:
            with self.subTest(path.name):
                case = read_case(path)
                done = self.predicant("infer", path, "--entry", case.entry, "--precondition", "--json", "--jobs", "1",
                                      status=TRUE)
                answers = json.loads(done.stdout)["preconditions"]
                self.assertEqual(self.faults(case, answers), [], answers)

    def test_bad_answers_are_noticed(self) -> None:
        case = read_case(CASES / "partial-init.c")
        all_clear = r"\forall integer k; 0 <= k < n ==> a[k] == 0"
        for answers, faults in (
                ([all_clear], ["too strong"]),
                ([f"n < {LONGEST_ARRAY} && ({case.weakest})"], ["too strong"]),
                ([case.weakest, all_clear], [f"redundant: {all_clear}"]),
                (["n < m"], ["unsatisfiable: n < m", "too strong"])):
            with self.subTest(answers):
                self.assertEqual(self.faults(case, answers), faults)


if __name__ == "__main__":
    unittest.main()
