// A function of the standard library is never taken for an unknown one.
// RUN: verify {} => UNKNOWN
// CHECK: the library function mktime, which has no model
// RUN: verify {} --svcomp => UNKNOWN
// CHECK: the library function mktime, which has no model
#include <time.h>

int main(void) {
  struct tm date = {0};
  return mktime(&date) < 0;
}
