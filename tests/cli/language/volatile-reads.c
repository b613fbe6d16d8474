// Each read of a volatile gives any value.
// RUN: verify {} => TRUE
#include <assert.h>

volatile int status;
int main(void) {
  status = 0;
  int first = status, second = first;
  assert(first == second);
}
