// The count is less than the width of the promoted left operand.
// RUN: verify {} => TRUE
extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned count = __VERIFIER_nondet_uint();
  unsigned char small = 200;
  if (count < 32) return small >> count;
}
