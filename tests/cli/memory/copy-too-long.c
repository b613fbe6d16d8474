// RUN: verify {} => TRUE
// memcpy checks the whole range.
#include <string.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  char from[16] = "fifteen letters", to[8];
  int n = __VERIFIER_nondet_int();
  if (n >= 0 && n <= 8) memcpy(to, from, n);
}
