// RUN: verify {} --engine bmc => TRUE
// After many joins the state is still one of a few constants.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int state = 0;
  for (int step = 0; step < 40; step++) {
    if (__VERIFIER_nondet_int()) state = (state * 6 + 3) % 45;
    else state = (state + 9) % 45;
  }
  assert(state != 43);
}
