// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-deref)
// CHECK: use after free
// Each round frees the allocation of the round before.
#include <stdlib.h>

int main(void) {
  int* old = NULL;
  for (int i = 0; i < 3; i++) {
    int* fresh = malloc(sizeof *fresh);
    *fresh = i;
    free(old);
    if (i == 2) *old = 0;
    old = fresh;
  }
  free(old);
}
