// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// RUN: verify {} --property assertions --engine testing => FALSE(assertions)
// CHECK: 700000003
// The failure lies behind 700 million rounds, for one input.
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned n = __VERIFIER_nondet_uint(), i = 0;
  unsigned long long sum = 0;
  while (i < n) {
    i++;
    sum += 3;
  }
  assert(sum != 2100000009);
}
