// No three of the comparisons decide the last, so only Constrain can rule the path out.
// RUN: verify {} --engine slam => TRUE
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int(), c = __VERIFIER_nondet_int();
  int d = __VERIFIER_nondet_int(), e = __VERIFIER_nondet_int(), f = __VERIFIER_nondet_int();
  if (a < b && b < c && c < d && d < e && e < f && f < a) reach_error();
  return 0;
}
