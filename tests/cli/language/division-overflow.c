// The least int divided by -1 overflows, and so does the remainder.
// RUN: verify {} => TRUE
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (b != 0 && b != -1) return a % b == 0;
}
