// %s reads up to the terminator, or as far as the precision.
// RUN: verify {} => FALSE(valid-deref)
#include <stdio.h>

int main(void) {
  char letters[2] = {'a', 'b'};
  printf("%d %.3s\n", 1, letters);
  fprintf(stderr, "done\n");
  putchar('\n');
}
