// RUN: verify {} => FALSE(valid-deref)
// CHECK: null dereference
// Without --svcomp an allocation may fail.
#include <stdlib.h>

struct pair {
  int first, second;
};

int main(void) {
  struct pair* p = malloc(sizeof *p);
  p->second = 2;
  free(p);
}
