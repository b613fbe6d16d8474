// RUN: verify {} => UNKNOWN
// RUN: verify {} --data-model ILP32 => UNKNOWN
// CHECK: the address of an object
// To read a stored pointer as an integer shows no more of its address than a cast does.
#include <assert.h>
#include <stdint.h>

int main(void) {
  int cell;
  union {
    int* pointer;
    uintptr_t word;
  } both = {&cell};
  assert(both.word % 4096 == 0);
}
