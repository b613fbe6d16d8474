// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// The last field lies outside the allocation.
#include <stdlib.h>

struct record {
  long key, value;
};

int main(void) {
  struct record* r = malloc(sizeof *r);
  r->key = 1;
  r->value = 2;
  free(r);
}
