// getchar gives a byte or EOF, and after EOF the stream says why.
// RUN: verify {} => TRUE
#include <assert.h>
#include <stdio.h>

int counts[256];
int main(void) {
  int c = getchar();
  if (c == EOF) assert(feof(stdin) || ferror(stdin));
  if (c != EOF) counts[c]++;
}
