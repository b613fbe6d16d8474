// The handler that is chosen suits the mode.
// RUN: verify {} --engine slam => TRUE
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
    void (*handler)(void) = held ? give : take;
    handler();
  }
  return 0;
}
