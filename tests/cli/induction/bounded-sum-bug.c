// RUN: verify {} --property no-overflow --engine k-induction => FALSE(no-overflow)
// The count grows faster than the rest shrinks.
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int left = __VERIFIER_nondet_int(), count = 0;
  while (left > 2) {
    left -= 3;
    count += 4;
  }
  return count;
}
