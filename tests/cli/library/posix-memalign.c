// RUN: verify {} --property valid-memsafety --property assertions => TRUE
#include <assert.h>
#include <errno.h>
#include <stdlib.h>

int main(void) {
  void* block = NULL;
  assert(posix_memalign(&block, 24, 8) == EINVAL && block == NULL);
  if (posix_memalign(&block, 64, 8) == ENOMEM) return 1;
  ((char*)block)[7] = 1;
  free(block);
}
