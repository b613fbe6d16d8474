// RUN: verify {} => TRUE
// A pointer that only one branch sets.
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = 0, y = 0;
  int* p;
  if (__VERIFIER_nondet_int()) p = &x;
  else p = &y;
  *p = 1;
  return x + y;
}
