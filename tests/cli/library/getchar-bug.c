// getchar gives a byte or EOF, and after EOF the stream says why.
// RUN: verify {} => FALSE(valid-deref)
#include <assert.h>
#include <stdio.h>

int counts[256];
int main(void) {
  int c = getchar();
  if (c == EOF) assert(feof(stdin) || ferror(stdin));
  counts[c]++;
}
