// Two halves that need different engines: explicit values for the first, predicates for the second.
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned seed = 1;
  while (__VERIFIER_nondet_int()) seed = seed * 4 % 1019;
  assert(seed != 2);

  int total = __VERIFIER_nondet_int(), done = 0, left = total;
  if (total < 0) return 0;
  while (left > 0) {
    done++;
    left--;
  }
  assert(done == total);
}
