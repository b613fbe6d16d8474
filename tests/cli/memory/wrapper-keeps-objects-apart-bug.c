// RUN: verify {} => FALSE(assertions)
// Each call of an allocation wrapper makes an object of its own.
#include <assert.h>
#include <stdlib.h>

static void* allocate(size_t size) {
  void* block = calloc(1, size);
  if (block == NULL) abort();
  return block;
}

int main(void) {
  int* number = allocate(sizeof *number);
  int** link = allocate(sizeof *link);
  *link = number;
  **link = 3;
  assert(*number == 0);
}
