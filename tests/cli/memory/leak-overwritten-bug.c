// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// The only pointer is overwritten.
#include <stdlib.h>

int* kept;

int main(void) {
  kept = malloc(sizeof(int));
  kept = malloc(sizeof(int));
}
