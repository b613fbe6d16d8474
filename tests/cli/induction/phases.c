// RUN: verify {} --property assertions --engine k-induction => TRUE
// RUN: verify {} --property assertions --engine testing => TRUE
// The invariant differs between two phases of the loop.
#include <assert.h>

int main(void) {
  int x = 0, y = 50000;
  while (x < 100000) {
    x++;
    if (x > 50000) y++;
  }
  assert(y == 100000);
}
