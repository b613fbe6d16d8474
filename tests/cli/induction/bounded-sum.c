// RUN: verify {} --property no-overflow --engine k-induction => TRUE
// The count cannot overflow, since its sum with what is left never grows.
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int left = __VERIFIER_nondet_int(), count = 0;
  while (left > 2) {
    left -= __VERIFIER_nondet_int() ? 2 : 3;
    count += 2;
  }
  return count;
}
