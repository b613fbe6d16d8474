// RUN: verify {} --property assertions => TRUE
// A copy of the bytes of a pointer is that pointer.
#include <assert.h>

int main(void) {
  int cell = 1;
  int *original = &cell, *copy;
  for (unsigned i = 0; i < sizeof copy; ++i) ((char*)&copy)[i] = ((char*)&original)[i];
  *copy = 2;
  assert(cell == 2);
}
