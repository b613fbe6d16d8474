// RUN: verify {} --engine bmc => TRUE
// Ten tenths of a float are not quite one.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);

int main(void) {
  float sum = 0;
  for (int i = 0; i < 10; i++)
    if (__VERIFIER_nondet_int()) sum += 0.1f;
  assert(sum <= 1.001f);
}
