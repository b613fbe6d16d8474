"""What the tests of the command line share. Each test runs in an empty folder of its own."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CLASSICS = ROOT / "tests/cli/classics"
PREDICANT = os.path.abspath(os.environ.get("PREDICANT", ROOT / "build/predicant"))
TRUE, FALSE, UNKNOWN, BAD_INPUT = 0, 10, 5, 2

Word = str | Path
Done = subprocess.CompletedProcess[str]

DECLARATIONS = ("extern int __VERIFIER_nondet_int(void); extern void __VERIFIER_assume(int); "
                "extern void reach_error(void);\n")

SAFE = DECLARATIONS + """int main(void) {
  int n = __VERIFIER_nondet_int(), up = 0, down = n;
  if (n < 0) return 0;
  while (down > 0) {
    up++;
    down--;
  }
  if (up != n) reach_error();
}
"""

UNSAFE = DECLARATIONS + """int main(void) {
  int x = __VERIFIER_nondet_int();
  int y = x ^ 3;
  if (y == 41) reach_error();
}
"""

HEAP = "#include <stdlib.h>\n" + DECLARATIONS + """struct cell { int key; struct cell *next; };
int main(void) {
  struct cell *list = 0;
  while (__VERIFIER_nondet_int()) {
    struct cell *fresh = malloc(sizeof *fresh);
    if (!fresh) return 0;
    fresh->key = 7;
    fresh->next = list;
    list = fresh;
  }
  if (list && list->key != 7) reach_error();
}
"""

RECURSIVE = DECLARATIONS + """struct { int calls; } counts;
int add(int a, int b) {
  if (b == 0) return a;
  counts.calls++;
  return add(a + 1, b - 1);
}
int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (b >= 0 && (add(a, b) != a + b || counts.calls != b)) reach_error();
}
"""

# No verifier will soon show that every Collatz sequence avoids its start.
ENDLESS = """extern unsigned long __VERIFIER_nondet_ulong(void); extern void reach_error(void);
int main(void) {
  unsigned long start = __VERIFIER_nondet_ulong(), n = start;
  while (n > 4 && n < 1ul << 60) {
    n = n % 2 ? 3 * n + 1 : n / 2;
    if (n == start) reach_error();
  }
}
"""


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def predicant(self, *arguments: Word, status: int | tuple[int, ...]) -> Done:
        done = subprocess.run([PREDICANT, *arguments], cwd=self.folder, capture_output=True, timeout=120,
                              encoding="utf-8", errors="replace" if status == BAD_INPUT else "strict")
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.stdout + done.stderr)
        return done

    def verify(self, *arguments: Word, status: int | tuple[int, ...]) -> Done:
        return self.predicant("verify", *arguments, status=status)

    def report(self, *arguments: Word, status: int) -> Any:
        return json.loads(self.verify("--json", *arguments, status=status).stdout)

    def rejects(self, *arguments: Word, saying: str) -> None:
        done = self.verify(*arguments, status=BAD_INPUT)
        self.assertRegex(done.stderr, saying)
        self.assertEqual(done.stdout, "")
