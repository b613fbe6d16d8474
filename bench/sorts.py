#!/usr/bin/env python3
"""Print two Markdown tables: the CPU seconds to prove each sort in examples/sorting, and its worst-case inputs.

The runs go one at a time, on one core. The exit status is 1 if a correct program is refuted or a run fails.
"""
import argparse
import dataclasses
import json
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ALGORITHMS = ("lfp", "gfp", "cfp", "skolem")
PROPERTIES = ("sorted", "none-lost", "none-gained")
TRUE, UNKNOWN = 0, 5


@dataclasses.dataclass(frozen=True)
class Sort:
    title: str
    worst_case_file: str
    worst_case_entry: str
    worst_case: str


SORTS = {
    "selection": Sort("selection", "worst-selection-sort.c", "sort", "every round swaps"),
    "insertion": Sort("insertion", "worst-insertion-sort.c", "sort", "every key moves to the front"),
    "bubble": Sort("bubble", "worst-bubble-sort.c", "sort", "every pass makes all its comparisons"),
    "bubble-flag": Sort("bubble with a flag", "worst-bubble-flag-sort.c", "sort", "every comparison swaps"),
    "quick": Sort("quick", "worst-partition.c", "partition", "the partition swaps at every element"),
    "merge": Sort("merge", "worst-merge.c", "merge", "the merge moves every element"),
}


@dataclasses.dataclass(frozen=True)
class Outcome:
    cell: str
    preconditions: list[str]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def infer(options: argparse.Namespace, program: Path, entry: str, *flags: str) -> Outcome:
    before = cpu_seconds_of_children()
    done = subprocess.run([options.binary, "infer", program, "--entry", entry, *flags, "--json", "--jobs", "1",
                           "--timeout", str(options.timeout)], capture_output=True, text=True)
    seconds = cpu_seconds_of_children() - before
    if done.returncode not in (TRUE, UNKNOWN):
        sys.exit(f"{program} {' '.join(flags)}: exit status {done.returncode}\n{done.stdout}{done.stderr}")
    report = json.loads(done.stdout)
    if done.returncode == TRUE:
        return Outcome(f"{seconds:.1f}", report["preconditions"])
    return Outcome("timeout" if "time limit" in report["reason"] else "unknown", [])


def print_row(*cells: str) -> None:
    print("|", " | ".join(cell.replace("|", r"\|") for cell in cells), "|", flush=True)


def print_proofs(options: argparse.Namespace) -> None:
    algorithms = options.algorithm or ALGORITHMS
    print_row("sort", "property", *(f"`{algorithm}`" for algorithm in algorithms))
    print("|---|---|" + "--:|" * len(algorithms))
    for name in options.sort or SORTS:
        for goal in PROPERTIES:
            program = ROOT / f"examples/sorting/{name}-{goal}.c"
            cells = [infer(options, program, "sort", "--algorithm", algorithm).cell for algorithm in algorithms]
            print_row(SORTS[name].title, goal.replace("-", " "), *cells)


def print_worst_cases(options: argparse.Namespace) -> None:
    print_row("sort", "worst case", "inputs", "CPU seconds")
    print("|---|---|---|--:|")
    for name in options.sort or SORTS:
        sort = SORTS[name]
        outcome = infer(options, ROOT / "tests/cli/preconditions" / sort.worst_case_file, sort.worst_case_entry,
                        "--precondition")
        print_row(sort.title, sort.worst_case, " or ".join(f"`{answer}`" for answer in outcome.preconditions),
                  outcome.cell)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "build/predicant")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each run (default: 60)")
    parser.add_argument("--sort", action="append", choices=SORTS, help="only this sort; may be repeated")
    parser.add_argument("--algorithm", action="append", choices=ALGORITHMS, help="only this column; may be repeated")
    options = parser.parse_args()
    if not options.binary.is_file():
        parser.error(f"{options.binary} does not exist; run make")
    options.binary = options.binary.resolve()
    print_proofs(options)
    print()
    print_worst_cases(options)


if __name__ == "__main__":
    main()
