// The deepest level keeps the lock.
// RUN: verify {} --engine slam => FALSE(assertions)
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

static int held;

static void descend(int depth) {
  if (held) reach_error();
  held = 1;
  if (depth <= 0) {
    return;
  }
  held = 0;
  descend(depth - 1);
  descend(depth - 1);
}

int main(void) {
  descend(__VERIFIER_nondet_int());
  return 0;
}
