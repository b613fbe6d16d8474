// Only signed arithmetic that is evaluated can overflow.
// RUN: verify {} => TRUE
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  short narrow = x;
  narrow += 32767;
  return (x < 2147483647 && x + 1 > 0) + sizeof(x * x) + (x + 1u > 0);
}
