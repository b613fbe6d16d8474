// A function of the standard library is never taken for an unknown one.
// RUN: verify {} => UNKNOWN
// CHECK: the unmodelled library function mktime at
// RUN: verify {} --svcomp => UNKNOWN
// CHECK: the unmodelled library function mktime at
#include <time.h>

int main(void) {
  struct tm date = {0};
  return mktime(&date) < 0;
}
