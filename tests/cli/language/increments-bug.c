// The value of a postfix operator is the old one, whatever becomes of the variable.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

int g;
static int reset(void) { return g = 100, 0; }
int main(void) {
  unsigned char c = 255;
  _Bool b = 1;
  double d = 0.5;
  int a[3] = {1, 2, 3}, *p = a, i = 0;
  assert(c++ == 255 && c == 0 && b++ == 1 && b == 1 && d-- == 0.5 && d == -0.5);
  a[i++] += 10;
  assert(*p++ == 11 && (*p)++ == 2 && *p == 3 && i == 1);
  assert((i++ ?: 7) == 1 && (i-- && i == 1));
  assert(g++ - reset() == 99);
}
