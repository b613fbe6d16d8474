// RUN: verify {} => FALSE(valid-deref)
// CHECK: use after scope
// A variable in a loop body is a new object in each round.
int main(void) {
  int* last = 0;
  int sum = 0;
  for (int i = 0; i < 2; i++) {
    int local = i;
    if (last) sum += *last;
    last = &local;
  }
  return sum;
}
