// RUN: verify {} => TRUE
// A negative index into an allocation of unknown size.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int n = __VERIFIER_nondet_int();
  int i = __VERIFIER_nondet_int();
  if (n < 1 || i < 0 || i >= n) return 0;
  char* bytes = malloc(n);
  if (bytes != NULL) bytes[i] = 0;
  free(bytes);
}
