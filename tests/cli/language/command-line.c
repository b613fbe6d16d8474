// argv holds argc strings and then a null pointer.
// RUN: verify {} => TRUE
#include <assert.h>

int main(int argc, char **argv) {
  assert(argc >= 1);
  return argc > 1 && argv[1][0] == '-';
}
