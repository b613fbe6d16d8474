// RUN: verify {} --svcomp --property valid-memsafety => UNKNOWN
// CHECK: kept in pieces
// Halfway through a swap of their bytes, neither pointer is whole, and yet nothing is lost.
#include <stdlib.h>

int main(void) {
  char *first = malloc(4), *second = malloc(4);
  char *a = (char*)&first, *b = (char*)&second;
  for (unsigned i = 0; i < sizeof first; ++i) {
    const char byte = a[i];
    a[i] = b[i];
    b[i] = byte;
  }
  free(first);
  free(second);
}
