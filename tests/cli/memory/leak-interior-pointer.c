// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// A pointer into the middle, or one kept as an integer, keeps an allocation alive.
#include <stdint.h>
#include <stdlib.h>

uintptr_t handle;

int main(void) {
  char* p = malloc(8);
  p += 4;
  handle = (uintptr_t)p;
  p = NULL;
  free((char*)handle - 4);
  handle = 0;
}
