// RUN: verify {} --property assertions => TRUE
// CHECK: no call through a pointer has the wrong number of arguments
// RUN: verify {} => UNKNOWN
// CHECK: the wrong number of arguments
#include <assert.h>

unsigned __VERIFIER_nondet_uint(void);

static int one(void) { return 1; }
static int two(void) { return 2; }
static int three(void) { return 3; }
static int four(void) { return 4; }
static int same(int x) { return x; }

int main(void) {
  int (*table[])() = {one, two, three, four, same};
  assert(table[__VERIFIER_nondet_uint() % 5]() > 0);
}
