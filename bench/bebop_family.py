#!/usr/bin/env python3
"""Time Bebop on T(N), a family of Boolean programs with 3N + 1 variables whose inlining has 2^N calls."""
import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MAIN = """\
decl g;

void main() begin
  {start}
  level1();
  level1();
  if (!g) then
    reach: assert(F);
  fi
end
"""

LEVEL = """
void level{number}() begin
  decl a, b, c;
  if (g) then
    a, b, c := F, F, F;
    while (!a | !b | !c) do
      if (!a) then
        a := T;
      elsif (!b) then
        a, b := F, T;
      else
        a, b, c := F, F, T;
      fi
    od
  else
    {descend}
    {descend}
  fi
  g := !g;
end
"""


def family(levels: int, safe: bool) -> str:
    """The label is reached exactly when g starts false, which the safe variant rules out."""
    return MAIN.format(start="assume(g);" if safe else "skip;") + "".join(
        LEVEL.format(number=number, descend="skip;" if number == levels else f"level{number + 1}();")
        for number in range(1, levels + 1))


def seconds_for(binary: Path, levels: int, safe: bool) -> float:
    """The least wall-clock time of three runs, with parsing and the check of the evidence."""
    times = []
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "family.bp")
        program.write_text(family(levels, safe))
        for _ in range(3):
            start = time.monotonic()
            done = subprocess.run([binary, "verify", program, "--json", "--timeout", "60"],
                                  capture_output=True, text=True)
            times.append(time.monotonic() - start)
            if not done.stdout or json.loads(done.stdout)["verdict"] != ("TRUE" if safe else "FALSE"):
                sys.exit(f"unexpected result for N = {levels}:\n{done.stdout}{done.stderr}")
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", metavar="N", type=int, nargs="*", default=[100, 200, 400, 800, 1600, 3200])
    parser.add_argument("--binary", type=Path, default=Path(__file__).resolve().parents[1] / "build/predicant")
    parser.add_argument("--print", action="store_true", help="write T(N) for the first N, and time nothing")
    options = parser.parse_args()
    if min(options.sizes) < 1:
        parser.error("N must be at least 1")
    if options.print:
        print(family(options.sizes[0], safe=False), end="")
        return
    print(f"{'N':>6} {'FALSE, s':>10} {'TRUE, s':>10}")
    for levels in options.sizes:
        refuted, proved = (seconds_for(options.binary, levels, safe) for safe in (False, True))
        print(f"{levels:6} {refuted:10.3f} {proved:10.3f}", flush=True)


if __name__ == "__main__":
    main()
