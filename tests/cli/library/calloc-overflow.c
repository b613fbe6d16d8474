// calloc fails when the size does not fit size_t.
// RUN: verify {} --svcomp => TRUE
#include <assert.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

int main(void) {
  size_t count = SIZE_MAX / 2;
  assert(calloc(count, 4) == NULL && errno == ENOMEM);
}
