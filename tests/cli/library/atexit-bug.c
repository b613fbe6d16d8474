// exit runs the handlers, last first.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>
#include <stdlib.h>

int order;
static void first(void) { assert(order == 0); }
static void second(void) { order = 2; }
int main(void) {
  atexit(first);
  atexit(second);
  exit(0);
}
