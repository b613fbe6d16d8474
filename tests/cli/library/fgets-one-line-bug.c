// A line need not end in a newline.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char line[8];
  if (!fgets(line, sizeof line, stdin)) return 0;
  const char *newline = strchr(line, '\n');
  assert(newline);
}
