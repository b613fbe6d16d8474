// fopen may fail, an open file is no leak, and a closed one must not be used.
// RUN: verify {} --property valid-memsafety => FALSE(valid-deref)
#include <stdio.h>

int main(void) {
  char block[8];
  FILE *in = fopen("in", "r"), *out = fopen("out", "w");
  if (in == NULL || out == NULL) return 1;
  size_t count = fread(block, 2, 4, in);
  fclose(out);
  fwrite(block, 2, count, out);
}
