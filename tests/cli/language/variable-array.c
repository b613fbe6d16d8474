// A variable-length array has the length of its declaration, and a typedef that of its own.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

int main(void) {
  int n = __VERIFIER_nondet_uchar() + 1;
  typedef int row[n];
  n++;
  row grid[2];
  assert(sizeof grid == 2 * (n - 1) * sizeof(int));
  grid[1][n - 2] = 1;
}
