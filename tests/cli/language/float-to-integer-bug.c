// A float that is converted must fit once it is truncated.
// RUN: verify {} => FALSE(no-overflow)
extern double __VERIFIER_nondet_double(void);

int main(void) {
  double d = __VERIFIER_nondet_double();
  if (d > -2147483649.0 && d <= 2147483648.0) return (int)d & 0;
}
