// RUN: verify {} => TRUE
// A call through a table with a gap.
extern int __VERIFIER_nondet_int(void);

static int one(void) { return 1; }
static int two(void) { return 2; }
static int (*const table[3])(void) = {one, two};

int main(void) {
  int i = __VERIFIER_nondet_int();
  return i >= 0 && i < 2 ? table[i]() : 0;
}
