// The width of %s leaves out the terminator.
// RUN: verify {} => TRUE
#include <stdio.h>

int main(void) {
  char word[8];
  return scanf("%7s", word);
}
