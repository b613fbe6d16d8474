// RUN: verify {} => TRUE
// A read through an alias of a freed pointer.
#include <stdlib.h>

int main(void) {
  int* p = malloc(sizeof *p);
  if (p == NULL) return 0;
  int* q = p;
  *p = 1;
  int value = *q;
  free(p);
  return value;
}
