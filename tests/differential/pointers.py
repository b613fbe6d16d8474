#!/usr/bin/env python3
"""Compare the memory model with native runs under AddressSanitizer, on random programs with pointers.

On the inputs that run cleanly the program must be proved safe and to give the native results. With one result
changed, or with one input added that has a memory fault, it must be refuted, for the right property.
"""
import argparse
import collections
import dataclasses
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from pointer_programs import INPUTS, generate

HERE = Path(__file__).resolve().parent
ACCESSES = ["assertions", "valid-deref", "valid-free"]


@dataclasses.dataclass
class Run:
    result: int | None
    fault: str | None  # the property that the last step breaks
    leaks: bool  # before that


@dataclasses.dataclass
class Claim:
    name: str
    results: dict[int, int | None]  # by the inputs that are allowed
    properties: list[str]
    broken: str | None


def run_natively(source: str, folder: Path) -> list[Run]:
    (folder / "native.c").write_text(source)
    subprocess.run(["clang-19", "-w", "-fsanitize=address", "-fno-strict-aliasing", "-include",
                    HERE / "pointers_native.h", folder / "native.c", "-o", folder / "native"], check=True)
    runs = []
    for value in range(INPUTS):
        done = subprocess.run([folder / "native"], capture_output=True, text=True,
                              env={"INPUT": str(value), "ASAN_OPTIONS": "detect_leaks=0:symbolize=0"})
        fault = "valid-free" if "AddressSanitizer: attempting" in done.stderr else "valid-deref"
        leaks = done.stderr.startswith("leak")
        runs.append(Run(None, fault, leaks) if done.returncode else Run(int(done.stdout), None, leaks))
    return runs


def claims_about(runs: list[Run], chance: random.Random) -> list[Claim]:
    clean = {value: run.result for value, run in enumerate(runs) if not run.fault}
    tidy = {value: result for value, result in clean.items() if not runs[value].leaks}
    claims = [Claim("results", clean, ["assertions"], None), Claim("safe", clean, ACCESSES, None),
              Claim("tidy", tidy, ["valid-memsafety"], None)]
    if clean:
        value = chance.choice(sorted(clean))
        claims.append(Claim("changed", {**clean, value: (clean[value] or 0) ^ 1}, ["assertions"], "assertions"))
    for value, run in enumerate(runs):
        if run.fault:
            claims.append(Claim(run.fault, {**clean, value: None}, ACCESSES, run.fault))
        elif run.leaks:
            claims.append(Claim("leak", {**tidy, value: None}, ["valid-memsafety"], "valid-memtrack"))
    return list({claim.name: claim for claim in claims}.values())


def with_claim(source: str, claim: Claim) -> str:
    allowed = " || ".join(f"value == {value}" for value in claim.results) or "0"
    wrong = " || ".join(f"(input == {value} && value != {result}u)"
                        for value, result in claim.results.items() if result is not None) or "0"
    return f"""void reach_error(void), __VERIFIER_assume(int);
unsigned char __VERIFIER_nondet_uchar(void);
#define INPUT ({{ unsigned value = __VERIFIER_nondet_uchar() % {INPUTS}; __VERIFIER_assume({allowed}); value; }})
#define RESULT(value) if ({wrong}) reach_error()
#define STEP
{source}"""


def judge(file: Path, claim: Claim, options: argparse.Namespace) -> tuple[str, str]:
    """One of right, limit and wrong, and what there is to say."""
    properties = [f"--property={name}" for name in claim.properties]
    done = subprocess.run([options.binary, file, "--svcomp", "--json", "--jobs=1", f"--timeout={options.timeout}",
                           f"--engine={options.engine}", *properties], capture_output=True, text=True)
    if done.returncode not in (0, 5, 10):
        return "wrong", f"exit status {done.returncode}: {done.stderr.strip()}"
    answer = json.loads(done.stdout)
    if answer["verdict"] == "UNKNOWN":
        return "limit" if " limit of " in answer["reason"] else "wrong", f"{' '.join(properties)}: {answer['reason']}"
    broken = answer["property"] if answer["verdict"] == "FALSE" else None
    return "right" if broken == claim.broken else "wrong", f"{' '.join(properties)}: {answer['verdict']} {broken}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--binary", type=Path, default=HERE.parents[1] / "build/predicant")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=10, help="how many programs")
    parser.add_argument("--engine", default="bmc")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each run")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="write the programs into this existing folder")
    options = parser.parse_args()
    counts: collections.Counter[str] = collections.Counter()
    for seed in range(options.first, options.first + options.seeds):
        source = generate(seed)
        with tempfile.TemporaryDirectory() as scratch:
            for claim in claims_about(run_natively(source, Path(scratch)), random.Random(seed)):
                file = Path(options.keep or scratch, f"{seed}-{claim.name}.c")
                file.write_text(with_claim(source, claim))
                result, remark = judge(file, claim, options)
                counts[result] += 1
                if result != "right":
                    print(f"{result}: {file.name} {remark}", flush=True)
    print(", ".join(f"{counts[result]} {result}" for result in ("right", "limit", "wrong")))
    return 0 if counts["right"] and not counts["wrong"] else 1


if __name__ == "__main__":
    sys.exit(main())
