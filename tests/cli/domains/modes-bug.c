// RUN: verify {} --property assertions --cpa value,predicate => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int rises = __VERIFIER_nondet_int() ? 1 : 0;
  int x = 0, y = 0;
  while (__VERIFIER_nondet_int() && x < 1000000) {
    x++;
    if (rises)
      y++;
    else
      y -= 2;
  }
  assert(rises ? x == y : x == -y);
}
