// Where C leaves the order open it is GCC's: arguments from right to left, operands from left to right.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>

int counter;
static int next(void) { return ++counter; }
static int pair(int a, int b) { return 10 * a + b; }
int main(void) {
  assert(pair(next(), next()) == 21);
  assert(next() - next() == -1);
  assert(pair(next(), counter) == 54);
}
