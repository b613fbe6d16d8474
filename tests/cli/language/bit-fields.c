// A bit-field keeps its own bits, wraps or sign-extends, and promotes to int.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

struct flags {
  unsigned low : 3;
  int middle : 7;
  unsigned : 0;
  _Bool on : 1;
  unsigned long long wide : 40;
};
int main(void) {
  struct flags f = {.middle = -5, .wide = 0xff00000001};
  unsigned x = __VERIFIER_nondet_uint();
  assert((f.low = x) == x % 8);
  f.on = 4;
  assert(f.middle == -5 && f.on == 1 && f.wide == 0xff00000001);
  assert(f.low - 8 < 0);
  f.middle = 63;
  f.middle++;
  assert(f.middle == -64);
}
