// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// A leak counts even if the program never ends.
#include <stdlib.h>

int main(void) {
  int* p = malloc(sizeof *p);
  p = NULL;
  for (;;) {
  }
}
