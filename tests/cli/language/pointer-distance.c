// Pointers into one object have a distance. How far apart two objects lie is not known.
// RUN: verify {} => TRUE
#include <assert.h>

static long distance(const int *to, const int *from) { return to - from; }
int main(void) {
  int a[4], b[4];
  assert(distance(a + 1, a + 3) == -2);
}
