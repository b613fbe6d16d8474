#!/usr/bin/env python3
"""Annotate programs with `infer --annotate`, and have Frama-C's WP prove the annotated files.

It needs frama-c, why3 and a prover that `why3 config detect` has found. The entry function of a program is the one
that its `RUN:` line names, or else main.
"""
import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORRECT_PROGRAMS = sorted(path for path in (ROOT / "tests/cli/arrays").glob("*.c") if not path.stem.endswith("-bug"))
ENTRY = re.compile(r"RUN:.*--entry (\w+)")
GOALS = re.compile(r"Proved goals: *(\d+) / (\d+)")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")


def cross_check(program: Path, folder: Path, options: argparse.Namespace) -> tuple[bool, str]:
    """Whether WP proves every goal, and what to say about it."""
    annotated = folder / program.name
    named = ENTRY.search(program.read_text(errors="replace"))
    entry = named[1] if named else "main"
    inferred = run(options.binary, "infer", program, "--entry", entry, "--annotate", annotated,
                   "--timeout", str(options.timeout))
    if inferred.returncode != 0:
        return False, inferred.stdout.splitlines()[-1]
    checked = run("frama-c", "-wp", "-wp-prover", options.provers, "-wp-timeout", str(options.goal_timeout),
                  "-wp-par", "2", annotated)
    goals = GOALS.search(checked.stdout)
    if goals is None:
        return False, "Frama-C failed:\n" + checked.stdout
    return goals[1] == goals[2], f"{goals[1]} of {goals[2]} goals"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=CORRECT_PROGRAMS)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/predicant")
    parser.add_argument("--provers", default="z3,cvc4")
    parser.add_argument("--timeout", type=int, default=120, help="seconds for the inference of one program")
    parser.add_argument("--goal-timeout", type=int, default=10, help="seconds for a prover on one goal")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the annotated files here")
    options = parser.parse_args()
    if not options.programs:
        parser.error("there is no program to check")
    if shutil.which("frama-c") is None:
        parser.error("frama-c is not installed")

    proved = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for program in options.programs:
            is_proved, remark = cross_check(program, folder, options)
            proved += is_proved
            print(f"{program.name:34}{'proved' if is_proved else 'NOT PROVED':12}{remark}", flush=True)
    print(f"WP proved {proved} of {len(options.programs)} programs")
    return 0 if proved == len(options.programs) else 1


if __name__ == "__main__":
    sys.exit(main())
