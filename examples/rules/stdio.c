// Copying a file closes both streams on every path.
// RUN: verify {} --rule stdio => TRUE
#include <stdio.h>

static int copy(const char* from, const char* to) {
  FILE* in = fopen(from, "r");
  if (in == NULL) return 1;
  FILE* out = fopen(to, "w");
  if (out == NULL) {
    fclose(in);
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
