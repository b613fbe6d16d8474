// RUN: verify {} --property assertions --engine octagon => TRUE
// RUN: verify {} --property assertions --cpa interval,predicate => TRUE
// RUN: verify {} --property assertions --engine interval => UNKNOWN
// RUN: verify {} --property assertions --engine value --no-refine => UNKNOWN
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int size = __VERIFIER_nondet_int();
  if (size < 0) return 0;
  int copied = 0;
  for (int i = 0; i < size; i++) copied++;
  assert(copied == size);
}
