// A copy needs room for the terminator.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <string.h>

int main(void) {
  char buffer[8];
  strncpy(buffer, "ab", 4);
  assert(buffer[3] == 0);
  strcat(strcpy(buffer, "abc"), "de");
  strncat(buffer, "fghij", 2);
  assert(strcmp(buffer, "abcdefg") == 0);
}
