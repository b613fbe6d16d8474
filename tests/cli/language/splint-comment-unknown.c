// ACSL may end a comment as Splint does.
// RUN: verify {} => UNKNOWN
// CHECK: an ACSL annotation
/*@ ensures \result == 1; @*/
int main(void) { return 0; }
