// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// RUN: verify {} --property assertions --engine testing => FALSE(assertions)
// The second phase begins one round late.
#include <assert.h>

int main(void) {
  int x = 0, y = 50000;
  while (x < 100000) {
    x++;
    if (x > 50001) y++;
  }
  assert(y == 100000);
}
