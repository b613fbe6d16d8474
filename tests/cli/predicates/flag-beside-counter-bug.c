// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// RUN: verify {} --property assertions --engine impact => FALSE(assertions)
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int open = __VERIFIER_nondet_int(), was_open = open;
  for (int i = 0; i < 1000000 && __VERIFIER_nondet_int(); i++) {
    if (open) open = i - 1;
  }
  assert(!open == !was_open);
}
