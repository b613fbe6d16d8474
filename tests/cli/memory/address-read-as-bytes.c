// RUN: verify {} => UNKNOWN
// CHECK: the address of an object
// The bytes of a stored pointer depend on where its object lies.
#include <assert.h>

int main(void) {
  int cell;
  int* pointer = &cell;
  const unsigned char* bytes = (const unsigned char*)&pointer;
  assert(bytes[1] == 0);
}
