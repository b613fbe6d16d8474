// strncpy adds no terminator to a string that fills the buffer.
// RUN: verify {} => TRUE
#include <string.h>

int main(void) {
  char buffer[4];
  strncpy(buffer, "abc", sizeof buffer);
  return strlen(buffer) > 4;
}
