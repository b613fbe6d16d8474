// A duplicate is an allocation.
// RUN: verify {} --property valid-memsafety => TRUE
#include <stdlib.h>
#include <string.h>

int main(void) {
  char *copy = strndup("abc", 2);
  if (copy != NULL) copy[2] = 'x';
  free(copy);
  copy = strdup("");
  free(copy);
}
