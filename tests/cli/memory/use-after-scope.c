// RUN: verify {} => TRUE
// A pointer outlives the block of its variable.
int main(void) {
  int outer = 1;
  int* p = &outer;
  {
    int inner = 2;
    p = &inner;
    *p = 3;
    p = &outer;
  }
  return *p;
}
