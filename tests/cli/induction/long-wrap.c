// RUN: verify {} --property assertions --engine testing => TRUE
// The narrow counter wraps on the way, which skipped rounds must respect.
#include <assert.h>

int main(void) {
  unsigned wide = 0;
  long long rounds = 0;
  for (; rounds < 5000000000; rounds++) wide += 3;
  assert(wide == 15000000000 % 4294967296);
}
