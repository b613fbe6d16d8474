// A loop has two entries.
// RUN: verify {} --engine slam => TRUE
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void) {
  int held = 0;
  if (__VERIFIER_nondet_int()) {
    held = 1;
    goto locked;
  }
  while (__VERIFIER_nondet_int()) {
    if (held) reach_error();
    held = 1;
  locked:
    if (!held) reach_error();
    held = 0;
  }
  return 0;
}
