// RUN: verify {} --engine predicate => TRUE
// Neither argument overflows, but only for the arguments that main passes.
extern int __VERIFIER_nondet_int(void);

static int add(int a, int b) { return b == 0 ? a : add(a + 1, b - 1); }

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (a < 0 || b < 0 || a > 100000 || b > 100000) return 0;
  return add(a, b);
}
