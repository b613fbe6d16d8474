// malloc may return null.
// RUN: verify {} => TRUE
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int *p = malloc(sizeof *p);
  if (p != NULL) *p = __VERIFIER_nondet_int();
  free(p);
}
