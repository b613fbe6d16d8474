// A value that was computed stays as it is when its variable changes later in the expression.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  int x = __VERIFIER_nondet_uchar(), old = x, y, a[2] = {0, 0}, *p = a;
  y = x ? (x = 0, 1) : 2;
  assert(y == (old ? 1 : 2));
  x = old;
  y = x && (x = 0, 1);
  assert(y == (old != 0));
  y = (x = 3) + ({ int z = 4; z; });
  assert(y == 7);
  y = *p = a[1] = 5;
  assert(y == 5 && a[0] == 0);
}
