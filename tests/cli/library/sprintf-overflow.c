// The longest text must fit.
// RUN: verify {} => TRUE
#include <stdio.h>

extern char __VERIFIER_nondet_char(void);

int main(void) {
  char buffer[5];
  sprintf(buffer, "%d", __VERIFIER_nondet_char());
}
