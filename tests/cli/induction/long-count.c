// RUN: verify {} --property assertions --engine k-induction => TRUE
// RUN: verify {} --property assertions --engine testing => UNKNOWN
// CHECK: no test run failed
// No input ends the loop with both counters at these values.
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned n = __VERIFIER_nondet_uint(), i = 0;
  unsigned long long sum = 0;
  while (i < n) {
    i++;
    sum += 3;
  }
  assert(sum != 2100000010);
}
