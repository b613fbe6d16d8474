// An annotation is never passed over in silence.
// RUN: verify {} => UNKNOWN
// CHECK: ACSL
int main(void) {
  int x = 1;
  //@ assert x == 2;
  return x;
}
