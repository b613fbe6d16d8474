// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-free)
// CHECK: not the start
// Only the start of an allocation may be freed.
#include <stdlib.h>

int main(void) {
  int* p = malloc(2 * sizeof *p);
  p++;
  free(p);
}
