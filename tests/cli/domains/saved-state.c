// The saved state starts unknown, and passes through a variable that is tracked already.
// RUN: verify {} --property assertions --engine value => TRUE
// RUN: verify {} --property assertions --engine bdd => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int state = 0, saved = __VERIFIER_nondet_int();
  for (;;) {
    switch (state) {
      case 0: saved = 3; state = 1; break;
      case 1: state = 2; break;
      case 2: state = saved; break;
      case 3: state = __VERIFIER_nondet_int() ? 0 : 1; break;
      default: assert(0);
    }
  }
}
