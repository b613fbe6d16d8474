// RUN: verify {} --engine bmc --svcomp => TRUE
// A run really reads a cell that was never written, so it may hold anything.
#include <assert.h>
#include <stdlib.h>
extern int __VERIFIER_nondet_int(void);

int main(void) {
  int *cells = malloc(100 * sizeof *cells);
  int written = __VERIFIER_nondet_int();
  for (int i = 0; i < 4; i++)
    if (written != i) cells[i] = 7;
  int value = cells[2];
  assert(value != 12345 || written == 2);
}
