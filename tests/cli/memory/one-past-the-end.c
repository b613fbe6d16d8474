// RUN: verify {} => TRUE
// The end of an array may be pointed to, but not read.
int main(void) {
  int a[4] = {1, 2, 3, 4};
  int sum = 0;
  for (int* p = a; p < a + 4; p++) sum |= *p;
  return sum;
}
