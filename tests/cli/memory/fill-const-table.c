// RUN: verify {} => TRUE
#include <string.h>

static void clear(const int* cells) {
  memset((int*)cells, 0, 2 * sizeof *cells);
}

int main(void) {
  static const int table[2] = {1, 2};
  int copy[2] = {table[0], table[1]};
  clear(copy);
}
