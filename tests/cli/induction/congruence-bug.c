// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// Wrap-around loses a remainder by three.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned x = 0;
  while (__VERIFIER_nondet_int()) x += 3 * 0x10000000u;
  assert(x % 3 == 0);
}
