// A variable whose declaration is jumped over holds any value, not the one from the last round.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

int main(void) {
  for (int round = 0; round < 2; ++round) {
    if (round == 1) goto skipped;
    int x = 5;
  skipped:
    assert(x == 5);
  }
}
