// The short path to the error is refuted by the counter too, but tracking that would never end.
// RUN: verify {} --property assertions --engine value => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int held = 0;
  for (int i = 0; i < 2000000000; i++) {
    if (held) continue;
    held = 1;
    if (__VERIFIER_nondet_int()) held = 2;
    held = 0;
  }
  assert(!held);
}
