// RUN: verify {} => TRUE
// Without --svcomp an allocation may fail.
#include <stdlib.h>

struct pair {
  int first, second;
};

int main(void) {
  struct pair* p = malloc(sizeof *p);
  if (p == NULL) return 1;
  p->second = 2;
  free(p);
}
