// RUN: verify {} --engine bmc --unwind 3 => UNKNOWN
// CHECK: unwinding bound of 3
// RUN: verify {} --engine bmc --unwind 0 => UNKNOWN
// RUN: verify {} --engine bmc --unwind 9 => UNKNOWN
// RUN: verify {} --engine bmc --unwind 10 => FALSE(assertions)
#include <assert.h>
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int i = 0;
  while (i < 10 && __VERIFIER_nondet_int()) i++;
  assert(i < 10);
}
