// A case range includes both ends, and `default` may come first.
// RUN: verify {} => TRUE
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static int kind(int c) {
  switch (c) {
    default: return 0;
    case '0' ... '9': return 1;
    case -1: return 2;
  }
}
int main(void) {
  int c = __VERIFIER_nondet_int();
  assert((kind(c) == 1) == (c >= '0' && c <= '9'));
}
