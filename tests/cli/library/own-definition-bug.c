// The program's definition of a library function wins, and the other models do not use it.
// RUN: verify {} -- -fno-builtin => FALSE(assertions)
#include <assert.h>

char *strcpy(char *, const char *);
__SIZE_TYPE__ strlen(const char *string) { return 42; }
int main(void) {
  char buffer[3], text[] = "ab";
  strcpy(buffer, text);
  assert(strlen(buffer) == 2);
}
