// RUN: verify {} --property assertions --engine k-induction => TRUE
// A jump into the middle of the loop misses the first visit of its head.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned x = 0, y = 0;
  if (__VERIFIER_nondet_int()) {
    x = 1;
    goto middle;
  }
  while (__VERIFIER_nondet_int()) {
    assert(x == y || y < 6);
    x++;
  middle:
    y++;
  }
}
