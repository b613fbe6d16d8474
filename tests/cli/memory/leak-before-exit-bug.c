// RUN: verify {} --svcomp --property valid-memsafety => FALSE(valid-memtrack)
// CHECK: memory leak
// At exit the variables of the callers still hold their pointers.
#include <stdlib.h>

static void stop(void) { exit(0); }

int main(void) {
  int* p = malloc(sizeof *p);
  p = NULL;
  stop();
  free(p);
}
