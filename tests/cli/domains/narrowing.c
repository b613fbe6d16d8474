// No constant of the program is near the bound of i, so it takes narrowing.
// RUN: verify {} --property assertions --engine interval => TRUE
// RUN: verify {} --property assertions --engine octagon => TRUE
// RUN: verify {} --property assertions --cpa value,interval => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int limit = __VERIFIER_nondet_int();
  if (limit < 0 || limit > 100000) return 0;
  int i = 0;
  while (i < 2 * limit) i += 3;
  assert(i + 2 * limit < 2 * 200003 - 3);
}
