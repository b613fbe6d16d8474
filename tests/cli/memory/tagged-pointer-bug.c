// RUN: verify {} --svcomp --property assertions => FALSE(assertions)
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => FALSE(assertions)
// The low bits of an aligned address carry a tag.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  long* p = malloc(sizeof *p);
  *p = 1;
  uintptr_t tagged = (uintptr_t)p | 1;
  *(long*)(tagged & ~(uintptr_t)1) = 2;
  assert((tagged & 1) == 1 && *p == 1);
}
