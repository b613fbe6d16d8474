// RUN: verify {} --property assertions --engine value => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int held = 0;
  for (int i = 0; i <= 30; i++) {
    if (held) continue;
    held = 1;
    if (__VERIFIER_nondet_int()) held = 2;
    if (i != 30) held = 0;
  }
  assert(!held);
}
