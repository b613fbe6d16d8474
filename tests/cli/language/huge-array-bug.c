// The size of an array costs nothing.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int table[100000000];
int main(void) {
  unsigned at = __VERIFIER_nondet_uint() % 100000000;
  table[at] = 1;
  assert(table[99999999] == 0);
}
