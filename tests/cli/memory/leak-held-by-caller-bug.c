// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// A callee drops its copy of a pointer that the caller may still have.
#include <stdlib.h>

static void look(int* p) { *p = 0; }

int main(void) {
  look(malloc(sizeof(int)));
}
