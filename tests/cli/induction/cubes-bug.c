// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// RUN: verify {} --property assertions --engine guess => FALSE(assertions)
// The second difference is off by one from round 20 on.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int limit = __VERIFIER_nondet_int();
  long long n = 0, cube = 0, step = 1, growth = 6;
  while (n < limit) {
    n++;
    cube += step;
    step += growth;
    growth += n < 20 ? 6 : 7;
  }
  assert(cube == n * n * n);
}
