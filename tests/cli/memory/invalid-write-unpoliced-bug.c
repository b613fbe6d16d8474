// RUN: verify {} --property assertions => FALSE(assertions)
// With no memory property, an invalid write changes no valid object and an invalid read gives any value.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int a[2] = {1, 2}, b[2] = {3, 4};
  int* p = __VERIFIER_nondet_int() ? a : b;
  int i = __VERIFIER_nondet_int();
  if (i < 2) return 0;
  assert(p[i] != 77);
}
