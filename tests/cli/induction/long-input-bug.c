// RUN: verify {} --property assertions --engine testing => FALSE(assertions)
// CHECK: and 10000 more values
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  for (int n = 1; __VERIFIER_nondet_int(); n++) assert(n < 20000);
}
