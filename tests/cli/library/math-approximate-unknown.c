// A proof may use the range of sin, but no counterexample may rest on a guess of its value.
// RUN: verify {} => UNKNOWN
// CHECK: sin
#include <assert.h>
#include <math.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  double x = __VERIFIER_nondet_uchar();
  assert(sin(x) != 0.5);
}
