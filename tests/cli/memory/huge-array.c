// RUN: verify {} => TRUE
// The length of an array costs nothing.
#include <assert.h>
#include <string.h>

extern int __VERIFIER_nondet_int(void);

int table[1000000];

int main(void) {
  int copy[1000000];
  int i = __VERIFIER_nondet_int(), j = __VERIFIER_nondet_int();
  if (i < 0 || i >= 1000000 || j < 0 || j >= 1000000) return 0;
  table[i] = 7;
  memcpy(copy, table, sizeof table);
  assert(copy[j] == (i == j ? 7 : 0));
}
