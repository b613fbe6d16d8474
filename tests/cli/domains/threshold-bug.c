// RUN: verify {} --property assertions --engine interval => UNKNOWN
// RUN: verify {} --property assertions --engine octagon => UNKNOWN
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int level = 0;
  while (__VERIFIER_nondet_int()) {
    if (__VERIFIER_nondet_int() && level != 100000) level++;
  }
  assert(level < 100000);
}
