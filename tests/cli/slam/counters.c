// Two counters keep in step, for any number of rounds.
// RUN: verify {} --engine slam => TRUE
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void) {
  int opened = 0, owed = 0;
  while (opened < 100000 && __VERIFIER_nondet_int()) {
    opened++;
    owed++;
  }
  while (opened > 0) {
    opened--;
    owed--;
  }
  if (owed != 0) reach_error();
  return 0;
}
