// RUN: verify {} --property assertions => FALSE(assertions)
#include <assert.h>
#include <stdio.h>

int __VERIFIER_nondet_int(void);

int main(void) {
  char buffer[32];
  int open = 0;
  while (__VERIFIER_nondet_int()) {
    open++;
    snprintf(buffer, sizeof buffer, "item %d of %s", __VERIFIER_nondet_int(), "many");
    if (buffer[0] != 'i') open--;
  }
  assert(open == 0);
}
