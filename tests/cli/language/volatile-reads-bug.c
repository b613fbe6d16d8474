// Each read of a volatile gives any value.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

volatile int status;
int main(void) {
  status = 0;
  int first = status, second = status;
  assert(first == second);
}
