// A compound literal lives until its block ends.
// RUN: verify {} => FALSE(valid-deref)
int main(void) {
  int *p, sum = 0;
  {
    p = (int[]){1, 2};
  }
  sum = p[1];
  return sum - 2;
}
