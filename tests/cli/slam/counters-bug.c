// One counter is left behind.
// RUN: verify {} --engine slam => FALSE(assertions)
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void) {
  int opened = 0, owed = 0;
  while (opened < 100000 && __VERIFIER_nondet_int()) {
    opened++;
    owed++;
  }
  while (opened > 1) {
    opened--;
    owed--;
  }
  if (owed != 0) reach_error();
  return 0;
}
