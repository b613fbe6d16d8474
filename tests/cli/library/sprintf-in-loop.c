// A proof need not read a literal format.
// RUN: verify {} --property assertions => TRUE
#include <assert.h>
#include <stdio.h>

int __VERIFIER_nondet_int(void);

int main(void) {
  char buffer[32];
  int open = 0;
  while (__VERIFIER_nondet_int()) {
    open++;
    snprintf(buffer, sizeof buffer, "item %d of %s", __VERIFIER_nondet_int(), "many");
    open--;
  }
  assert(open == 0);
}
