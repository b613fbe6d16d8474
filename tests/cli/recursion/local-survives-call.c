// RUN: verify {} --property assertions --engine predicate => TRUE
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static void visit(int n) {
  int before = n;
  if (n > 0) visit(n - 1);
  assert(before == n);
  before = -1;
}

int main(void) { visit(__VERIFIER_nondet_int()); }
