// A newline can only be the last letter of a line.
// RUN: verify {} => TRUE
#include <assert.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char line[8];
  if (!fgets(line, sizeof line, stdin)) return 0;
  const char *newline = strchr(line, '\n');
  if (newline) assert(newline[1] == 0);
}
