// RUN: verify {} --property assertions --engine k-induction => TRUE
// The loop changes a global only through a call.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

unsigned level;

void raise_level(void) { level = (level + 1) % 40; }

int main(void) {
  while (__VERIFIER_nondet_int()) raise_level();
  assert(level < 40);
}
