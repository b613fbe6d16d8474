// RUN: verify {} => TRUE
// No object lies where programs keep markers and error codes.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  void *block = malloc(8);
  if (block) assert((uintptr_t)block > 16 && (uintptr_t)block < (uintptr_t)-4095);
}
