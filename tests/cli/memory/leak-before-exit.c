// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// At exit the variables of the callers still hold their pointers.
#include <stdlib.h>

static void stop(void) { exit(0); }

int main(void) {
  int* p = malloc(sizeof *p);
  stop();
  free(p);
}
