"""What `auto` does beyond running each engine."""
import unittest

from support import FALSE, SAFE, TRUE, UNSAFE, CommandTest


class Portfolio(CommandTest):
    def test_two_runs_on_one_core_agree(self) -> None:
        for text, status in ((SAFE, TRUE), (UNSAFE, FALSE)):
            path = self.write("program.c", text)
            first, second = (self.verify(path, "--jobs", "1", status=status).stdout for _ in range(2))
            self.assertEqual(first, second)

    def test_more_cores_give_the_same_verdict(self) -> None:
        self.verify(self.write("safe.c", SAFE), "--jobs", "8", status=TRUE)
        self.verify(self.write("unsafe.c", UNSAFE), "--jobs", "8", status=FALSE)


if __name__ == "__main__":
    unittest.main()
