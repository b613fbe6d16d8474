// long double has 64 bits of precision, in variables and in memory.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>

int main(void) {
  long double stored[1] = {9007199254740992.0L};
  stored[0] += 1;
  assert(stored[0] - 9007199254740992.0L == 1);
  assert((double)stored[0] != 9007199254740992.0L);
}
