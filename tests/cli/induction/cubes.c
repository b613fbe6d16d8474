// RUN: verify {} --property assertions --engine k-induction => TRUE
// RUN: verify {} --property assertions --engine guess => TRUE
// Needs polynomial equalities.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int limit = __VERIFIER_nondet_int();
  long long n = 0, cube = 0, step = 1, growth = 6;
  while (n < limit) {
    n++;
    cube += step;
    step += growth;
    growth += 6;
  }
  assert(cube == n * n * n);
}
