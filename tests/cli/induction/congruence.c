// RUN: verify {} --property assertions --engine k-induction => TRUE
// Wrap-around keeps a remainder by a power of two.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned x = 0;
  while (__VERIFIER_nondet_int()) x += 4 * 0x10000000u;
  assert(x % 4 == 0);
}
