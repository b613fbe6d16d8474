// Cleanup functions run in reverse order on every way out, after the result is computed.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

int order;
static void note(int *digit) { order = 10 * order + *digit; }
static int work(void) {
  __attribute__((cleanup(note))) int a = 1;
  for (;;) {
    __attribute__((cleanup(note))) int b = 2;
    if (order != 0) return order;
  }
}
int main(void) { assert(work() == 2 && order == 212); }
