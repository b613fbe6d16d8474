// Each kind of clause is broken.
// RUN: verify {} --entry next => FALSE(assertions)
// CHECK: `ensures \result == x + 1` does not hold when next returns
// RUN: verify {} --entry caller => FALSE(assertions)
// CHECK: `requires 0 <= x <= LIMIT` does not hold in a call of half
// RUN: verify {} --entry indirect => FALSE(assertions)
// RUN: verify {} --entry assertion => FALSE(assertions)
// CHECK: `assert x + 1 > x && x < SMALL` does not hold
// RUN: verify {} --entry flip => FALSE(assertions)
// RUN: verify {} --entry twice => FALSE(assertions)
// RUN: verify {} --entry in_memory => FALSE(assertions)
#include <limits.h>
enum { SMALL = 10 };
#define LIMIT (SMALL * 2)

/*@ requires not_last: x < INT_MAX;
  @ ensures \result == x + 1;  // x is the value at the entry
  @*/
int next(int x) {
  x += x != 7;
  return x;
}

//@ requires 0 <= x
//@          <= LIMIT;
static int half(int x) { return x / 2; }
int caller(unsigned x) { return half(x % 22); }

int indirect(void) {
  int (*function)(int) = half;
  return function(-1);
}

void assertion(int x) {
  if (x < 11)
    //@ assert x + 1 > x && x < SMALL;
    x = SMALL;
  //@ assert x + 1 > x >= \at(x, Pre);
}

struct pair { int low, high; };
/*@ requires p.low <= p.high;
    assigns \nothing;
    ensures \result.low == p.high && \result.high >= p.low; */
struct pair flip(struct pair p) {
  int low = p.low;
  p.low = p.high;
  p.high = 0;
  return p;
}

//@ requires 0 <= n <= 3; ensures \result == 2 * n;
int twice(int n) { return n == 0 ? 0 : twice(n - 2) + 2; }

//@ ensures \result == \old(x) && sizeof(x) == sizeof(int);
int in_memory(int x) {
  int *p = &x, old = x;
  *p = 0;
  //@ assert x == 0 && p == &x && \at(x, Pre) == old;
  return x;
}
