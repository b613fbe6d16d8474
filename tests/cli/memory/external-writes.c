// RUN: verify {} => TRUE
// A function without a body may write through its argument, but to no other object.
#include <assert.h>

extern void fill(int* values);

int main(void) {
  int given[20] = {0}, other[20] = {0};
  fill(given);
  assert(other[13] == 0);
}
