// ACSL may end a comment as Splint does.
// RUN: verify {} => FALSE(assertions)
// CHECK: does not hold when main returns
/*@ ensures \result == 1; @*/
int main(void) { return 0; }
