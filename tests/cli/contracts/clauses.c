// Each kind of clause holds.
// RUN: verify {} --entry next => TRUE
// RUN: verify {} --entry caller => TRUE
// RUN: verify {} --entry indirect => TRUE
// RUN: verify {} --entry assertion => TRUE
// RUN: verify {} --entry flip => TRUE
// RUN: verify {} --entry twice => TRUE
// RUN: verify {} --entry in_memory => TRUE
#include <limits.h>
enum { SMALL = 10 };
#define LIMIT (SMALL * 2)

/*@ requires not_last: x < INT_MAX;
  @ ensures \result == x + 1;  // x is the value at the entry
  @*/
int next(int x) {
  x += 1;
  return x;
}

//@ requires 0 <= x
//@          <= LIMIT;
static int half(int x) { return x / 2; }
int caller(unsigned x) { return half(x % 21); }

int indirect(void) {
  int (*function)(int) = half;
  return function(20);
}

void assertion(int x) {
  if (x < 10)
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
  p.high = low;
  return p;
}

//@ requires 0 <= n <= 3; ensures \result == 2 * n;
int twice(int n) { return n == 0 ? 0 : twice(n - 1) + 2; }

//@ ensures \result == \old(x) && sizeof(x) == sizeof(int);
int in_memory(int x) {
  int *p = &x, old = x;
  *p = 0;
  //@ assert x == 0 && p == &x && \at(x, Pre) == old;
  return old;
}
