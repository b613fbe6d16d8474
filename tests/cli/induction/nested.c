// RUN: verify {} --property assertions --engine k-induction => TRUE
// Two nested loops and one after them.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int n = __VERIFIER_nondet_int(), total = 0;
  if (n < 0 || n > 1000) return 0;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) total++;
  }
  assert(total == n * n);
  for (int k = 0; k < n; k++) total -= n;
  assert(total == 0);
}
