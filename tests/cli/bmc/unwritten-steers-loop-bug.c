// RUN: verify {} --engine bmc => FALSE(assertions)
// The loop is short for the written value, but the unwritten one makes it longer.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int limit, rounds = 0;
  if (__VERIFIER_nondet_int()) limit = 1;
  int copy = limit;
  while (rounds < copy && rounds < 9) rounds++;
  assert(rounds < 9);
}
