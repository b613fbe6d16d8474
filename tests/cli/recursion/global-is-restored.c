// RUN: verify {} --property assertions --engine predicate => TRUE
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static int depth;

static void descend(void) {
  depth++;
  if (__VERIFIER_nondet_int()) descend();
  depth--;
}

int main(void) {
  descend();
  assert(depth == 0);
}
