// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// Freeing the owner loses what only it points to.
#include <stdlib.h>

struct owner {
  char* name;
};

int main(void) {
  struct owner* o = malloc(sizeof *o);
  o->name = malloc(4);
  free(o->name);
  free(o);
}
