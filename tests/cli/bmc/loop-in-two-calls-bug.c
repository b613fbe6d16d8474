// RUN: verify {} --engine bmc => FALSE(assertions)
// A longer unrolling of the first call takes the inputs that a shorter one gave to the second.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);
extern void __VERIFIER_assume(int);

int count(int wanted) {
  int rounds = 0;
  for (; rounds < 5; rounds++) {
    int input = __VERIFIER_nondet_int();
    if (input == 0) break;
    __VERIFIER_assume(input == wanted);
  }
  return rounds;
}

int main(void) {
  int first = count(1);
  int second = count(2);
  assert(first + second < 10);
}
