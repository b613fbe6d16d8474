// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// The call makes the global drift away.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

unsigned level;

void raise_level(void) { level = (level + 1) % 41; }

int main(void) {
  while (__VERIFIER_nondet_int()) raise_level();
  assert(level < 40);
}
