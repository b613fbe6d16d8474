// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// realloc frees the old block.
#include <stdlib.h>

int main(void) {
  int* small = malloc(sizeof(int));
  int* large = realloc(small, 2 * sizeof(int));
  free(large);
}
