// RUN: verify {} --property assertions --engine bdd => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

#define EIGHT(DO, n) DO(n##0) DO(n##1) DO(n##2) DO(n##3) DO(n##4) DO(n##5) DO(n##6) DO(n##7)
#define ALL(DO) EIGHT(DO, 1) EIGHT(DO, 2) EIGHT(DO, 3)
#define DECLARE(n) int flag##n = 0, copy##n = 0;
#define STEP(n)                                    \
  assert(flag##n == copy##n);                      \
  if (__VERIFIER_nondet_int()) flag##n = !flag##n; \
  copy##n = n == 17 ? 0 : flag##n;

int main(void) {
  ALL(DECLARE)
  for (;;) {
    ALL(STEP)
  }
}
