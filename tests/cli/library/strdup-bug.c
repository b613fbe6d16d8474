// A duplicate is an allocation.
// RUN: verify {} --property valid-memsafety => FALSE(valid-memtrack)
#include <stdlib.h>
#include <string.h>

int main(void) {
  char *copy = strndup("abc", 2);
  if (copy != NULL) copy[2] = 'x';
  copy = strdup("");
  free(copy);
}
