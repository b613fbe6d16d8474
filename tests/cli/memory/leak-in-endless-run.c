// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// A leak counts even if the program never ends.
#include <stdlib.h>

int main(void) {
  int* p = malloc(sizeof *p);
  free(p);
  p = NULL;
  for (;;) {
  }
}
