// %n is not supported.
// RUN: verify {} => UNKNOWN
// CHECK: %n
#include <assert.h>
#include <stdio.h>

int main(void) {
  int count = 0;
  printf("ab%n", &count);
  assert(count == 0);
}
