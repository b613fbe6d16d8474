// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// The only pointer is overwritten.
#include <stdlib.h>

int* kept;

int main(void) {
  kept = malloc(sizeof(int));
  free(kept);
  kept = malloc(sizeof(int));
}
