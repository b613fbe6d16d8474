// The input stays open when the output cannot be opened.
// RUN: verify {} --rule stdio => FALSE(rule)
// CHECK: a stream is still open when main returns
#include <stdio.h>

static int copy(const char* from, const char* to) {
  FILE* in = fopen(from, "r");
  if (in == NULL) return 1;
  FILE* out = fopen(to, "w");
  if (out == NULL) {
    return 1;
  }
  int letter;
  while ((letter = fgetc(in)) != EOF) fputc(letter, out);
  fclose(in);
  return fclose(out) != 0;
}

int main(void) {
  const int failed = copy("notes.txt", "notes.bak");
  if (failed) fprintf(stderr, "cannot copy\n");
  return failed;
}
