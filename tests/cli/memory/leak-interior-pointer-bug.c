// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// A pointer into the middle, or one kept as an integer, keeps an allocation alive.
#include <stdint.h>
#include <stdlib.h>

uintptr_t handle;

int main(void) {
  char* p = malloc(8);
  p += 4;
  handle = (uintptr_t)p;
  p = NULL;
  handle = 0;
}
