// Inline assembly leaves any value in its outputs, and nothing else changes.
// RUN: verify {} => TRUE
#include <assert.h>

int main(void) {
  int in = 1, out = 2;
  __asm__("incl %0" : "+r"(out) : "r"(in));
  assert(in == 1);
}
