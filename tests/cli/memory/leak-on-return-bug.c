// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// An early return drops the only pointer.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

static int work(void) {
  char* buffer = malloc(8);
  if (__VERIFIER_nondet_int()) {
    return -1;
  }
  free(buffer);
  return 0;
}

int main(void) { return work(); }
