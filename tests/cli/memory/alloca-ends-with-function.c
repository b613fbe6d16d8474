// RUN: verify {} => TRUE
// Memory from alloca outlives its block, but not its function.
#include <alloca.h>

static int* kept;

static int fill(void) {
  { kept = alloca(2 * sizeof(int)); }
  kept[1] = 4;
  return kept[1];
}

int main(void) {
  int value = fill();
  return value;
}
