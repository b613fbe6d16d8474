// RUN: verify {} --property assertions --engine predicate => TRUE
// RUN: verify {} --property assertions => TRUE
// The loop writes nothing, so the slice loses it, and fails. The whole program never gets that far.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  while (x < 0) {
  }
  assert(x >= 0);
}
