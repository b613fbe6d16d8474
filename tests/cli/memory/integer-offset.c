// RUN: verify {} --svcomp --property assertions => TRUE
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => TRUE
// Arithmetic on an address as an integer leads to another field.
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct item {
  int key, value;
};

int main(void) {
  struct item item = {1, 2};
  uintptr_t address = (uintptr_t)&item + offsetof(struct item, value);
  *(int*)address = 5;
  assert(item.key == 1 && item.value == 5);
}
