// The callee's result is compared with a local that it never sees.
// RUN: verify {} --engine slam => TRUE
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

static int next(int n) {
  n = n + 1;
  return n;
}

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (a < b && b < 1000 && next(a) > b) reach_error();
  return 0;
}
