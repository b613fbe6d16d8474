// The longest text must fit.
// RUN: verify {} => FALSE(valid-deref)
#include <stdio.h>

extern char __VERIFIER_nondet_char(void);

int main(void) {
  char buffer[4];
  sprintf(buffer, "%d", __VERIFIER_nondet_char());
}
