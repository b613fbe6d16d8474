// RUN: verify {} --property assertions --svcomp => UNKNOWN
// CHECK: the address of an object
// An allocation may get the address of one that was freed.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  char* first = malloc(4);
  uintptr_t address = (uintptr_t)first;
  free(first);
  char* second = malloc(4);
  assert((uintptr_t)second != address);
}
