// Memory from alloca lasts until its function returns.
// RUN: verify {} => FALSE(valid-deref)
#include <alloca.h>

static char *scratch(int size) {
  char *block;
  { block = alloca(size); }
  block[size - 1] = 0;
  return block;
}
int main(void) { return scratch(4)[3]; }
