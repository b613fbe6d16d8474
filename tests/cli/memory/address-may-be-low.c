// RUN: verify {} => UNKNOWN
// CHECK: the address of an object
// C does not promise that an object lies above any particular address.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  void *block = malloc(8);
  if (block) assert((uintptr_t)block > 3000);
}
