// fgets writes up to the size that it is told.
// RUN: verify {} => FALSE(valid-deref)
#include <stdio.h>

int main(void) {
  char line[16];
  return fgets(line, sizeof line + 1, stdin) != NULL;
}
