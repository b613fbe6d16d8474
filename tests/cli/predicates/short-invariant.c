// RUN: verify {} --engine predicate => TRUE
// CHECK: total == purse + bank
// CHECK: purse >= 0
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int total = __VERIFIER_nondet_int();
  if (total < 0) return 0;
  int purse = total, bank = 0;
  for (; purse > 0; purse--) bank++;
  assert(bank == total);
}
