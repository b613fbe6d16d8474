// RUN: verify {} => FALSE(valid-deref)
// CHECK: use after scope
// A pointer outlives the block of its variable.
int main(void) {
  int outer = 1;
  int* p = &outer;
  {
    int inner = 2;
    p = &inner;
    *p = 3;
  }
  return *p;
}
