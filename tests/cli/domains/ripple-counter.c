// RUN: verify {} --property assertions --engine bdd => TRUE
// RUN: verify {} --property assertions --engine value => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

#define FLIP(bit) bit = !bit; if (bit) continue;

int main(void) {
  _Bool a = 0, b = 0, c = 0, d = 0, e = 0, f = 0;
  for (;;) {
    assert(!(f && e));
    if (f && d) a = b = c = d = f = 0;
    if (!__VERIFIER_nondet_int()) continue;
    FLIP(a) FLIP(b) FLIP(c) FLIP(d) FLIP(e) FLIP(f)
  }
}
