// realloc keeps the contents and ends the old block.
// RUN: verify {} => TRUE
#include <assert.h>
#include <stdlib.h>

int main(void) {
  int *old = calloc(2, sizeof *old);
  if (old == NULL) return 0;
  old[0] = 7;
  int *grown = realloc(old, 400 * sizeof *old);
  if (grown == NULL) return free(old), 0;
  assert(grown[0] == 7 && grown[1] == 0);
  free(grown);
}
