// strncpy adds no terminator to a string that fills the buffer.
// RUN: verify {} => FALSE(valid-deref)
#include <string.h>

int main(void) {
  char buffer[4];
  strncpy(buffer, "abcd", sizeof buffer);
  return strlen(buffer) > 4;
}
