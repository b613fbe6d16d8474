// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// A callee drops its copy of a pointer that the caller may still have.
#include <stdlib.h>

static void look(int* p) { *p = 0; }

int main(void) {
  int* p = malloc(sizeof(int));
  look(p);
  free(p);
}
