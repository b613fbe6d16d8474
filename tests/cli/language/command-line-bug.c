// argv holds argc strings and then a null pointer.
// RUN: verify {} => FALSE(valid-deref)
#include <assert.h>

int main(int argc, char **argv) {
  assert(argc >= 1);
  return argc > 0 && argv[1][0] == '-';
}
