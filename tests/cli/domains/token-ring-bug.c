// RUN: verify {} --property assertions --cpa value,octagon => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

#define PASS(n) case n: token++; holder = n + 1; break;

int main(void) {
  int holder = 0, sent = 0, token = 0;
  _Bool red = 0, green = 0, blue = 0;
  for (;;) {
    if (__VERIFIER_nondet_int()) red = 1;
    if (__VERIFIER_nondet_int()) green = 1;
    if (__VERIFIER_nondet_int()) blue = 1;
    if (red && green && blue) {
      red = green = blue = 0;
      switch (holder) {
        case 0: token = sent = __VERIFIER_nondet_int() % 1000; holder = 1; break;
        PASS(1) PASS(2) PASS(3)
        default: assert(token == sent + 3); holder = 1; break;
      }
    }
  }
}
