// An annotation is never passed over in silence.
// RUN: verify {} => FALSE(assertions)
// CHECK: `assert x == 2` does not hold
int main(void) {
  int x = 1;
  //@ assert x == 2;
  return x;
}
