// RUN: verify {} --property assertions --engine testing => FALSE(assertions)
// As if the narrow counter never wrapped.
#include <assert.h>

int main(void) {
  unsigned wide = 0;
  long long rounds = 0;
  for (; rounds < 5000000000; rounds++) wide += 3;
  assert(wide == 15000000000);
}
