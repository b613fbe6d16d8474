// RUN: verify {} => TRUE
// A variable is not on the heap.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int local = 0;
  int* p = __VERIFIER_nondet_int() ? &local : malloc(sizeof *p);
  if (p != &local) free(p);
}
