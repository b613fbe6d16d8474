// With --entry, the arguments and the mutable globals are arbitrary.
// RUN: verify {} --entry clamp => FALSE(assertions)
#include <assert.h>

const int low = 0;
int high = 10;
int clamp(int x) {
  int result = x < low ? low : x > high ? high : x;
  assert(result <= 10);
  return result;
}
