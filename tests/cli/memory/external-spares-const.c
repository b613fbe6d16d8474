// RUN: verify {} => TRUE
// A function without a body cannot change a const table, even through a pointer that may lead elsewhere.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);
extern void scribble(int* cells);
static const int fixed[20] = {7};
static int loose[20] = {7};

int main(void) {
  scribble(__VERIFIER_nondet_int() ? (int*)fixed : loose);
  const unsigned at = __VERIFIER_nondet_int();
  assert(fixed[at % 20] <= 7);
}
