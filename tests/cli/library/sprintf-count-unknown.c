// RUN: verify {} => UNKNOWN
// CHECK: a format with %n
#include <stdio.h>

int main(void) {
  char buffer[8];
  int count;
  sprintf(buffer, "%d%n", 1, &count);
  return count;
}
