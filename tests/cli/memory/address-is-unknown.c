// RUN: verify {} => UNKNOWN
// CHECK: the address of an object
// Neither verdict may rest on where objects happen to lie.
#include <assert.h>
#include <stdint.h>

int first, second;

int main(void) { assert((uintptr_t)&first < (uintptr_t)&second); }
