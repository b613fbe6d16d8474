// RUN: verify {} --property assertions --svcomp => TRUE
// Two live allocations have different addresses.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  char* first = malloc(4);
  uintptr_t address = (uintptr_t)first;
  char* second = malloc(4);
  assert((uintptr_t)second != address);
  free(first);
  free(second);
}
