// Where C leaves the order open it is GCC's: arguments from right to left, operands from left to right.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>

int counter;
static int next(void) { return ++counter; }
static int pair(int a, int b) { return 10 * a + b; }
int main(void) {
  assert(pair(next(), next()) == 12);
  assert(next() - next() == -1);
  assert(pair(next(), counter) == 54);
}
