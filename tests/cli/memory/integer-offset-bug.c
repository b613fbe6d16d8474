// RUN: verify {} --svcomp --property assertions => FALSE(assertions)
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => FALSE(assertions)
// Arithmetic on an address as an integer leads to another field.
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct item {
  int key, value;
};

int main(void) {
  struct item item = {1, 2};
  uintptr_t address = (uintptr_t)&item + offsetof(struct item, key);
  *(int*)address = 5;
  assert(item.key == 1 && item.value == 5);
}
