// RUN: verify {} --property assertions --entry dispatch => FALSE(assertions)
// With --entry, a table may still hold the functions that its initialiser names.
#include <assert.h>

static int result;

static void halve(void) {
  result /= 2;
}
static void negate(void) {
  result = -result;
}

static void (*handlers[])(void) = {halve, negate};

void dispatch(unsigned which) {
  result = 8;
  handlers[which % 2]();
  assert(result > 0);
}
