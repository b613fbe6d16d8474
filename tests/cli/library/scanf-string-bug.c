// The width of %s leaves out the terminator.
// RUN: verify {} => FALSE(valid-deref)
#include <stdio.h>

int main(void) {
  char word[8];
  return scanf("%8s", word);
}
