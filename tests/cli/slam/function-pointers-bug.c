// The handlers are swapped.
// RUN: verify {} --engine slam => FALSE(assertions)
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

static int held;

static void take(void) {
  if (held) reach_error();
  held = 1;
}

static void give(void) {
  if (!held) reach_error();
  held = 0;
}

int main(void) {
  while (__VERIFIER_nondet_int()) {
    void (*handler)(void) = held ? take : give;
    handler();
  }
  return 0;
}
