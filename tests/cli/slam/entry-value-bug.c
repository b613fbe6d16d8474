// The callee adds too much.
// RUN: verify {} --engine slam => FALSE(assertions)
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

static int next(int n) {
  n = n + 2;
  return n;
}

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (a < b && b < 1000 && next(a) > b) reach_error();
  return 0;
}
