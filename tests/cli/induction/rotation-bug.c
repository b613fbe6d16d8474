// RUN: verify {} --property assertions --engine k-induction => FALSE(assertions)
// The values meet after 300 rounds.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);
extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned a = __VERIFIER_nondet_uint(), b = a ^ 5, c = a ^ 9;
  for (unsigned round = 0; __VERIFIER_nondet_int(); round++) {
    assert(a != b);
    unsigned first = a;
    a = b;
    b = c;
    c = round == 300 ? b : first;
  }
}
