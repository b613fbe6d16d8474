// RUN: verify {} --property assertions --engine octagon => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int size = __VERIFIER_nondet_int();
  if (size < 0) return 0;
  int copied = 1;
  for (int i = 0; i < size; i++) copied++;
  assert(copied == size);
}
