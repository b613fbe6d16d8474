// The least int has no absolute value.
// RUN: verify {} => TRUE
#include <assert.h>
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  assert(div(-7, 2).quot == -3 && ldiv(-7, 2).rem == -1);
  assert(llabs(x) >= 0);
}
