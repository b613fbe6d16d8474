// RUN: verify {} => TRUE
// Two pointers to one allocation.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  char* p = malloc(4);
  char* q = __VERIFIER_nondet_int() ? p : malloc(4);
  if (q != p) free(q);
  free(p);
}
