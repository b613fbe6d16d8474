// The builtins on bits.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned x = __VERIFIER_nondet_uint();
  assert(__builtin_bswap32(__builtin_bswap32(x)) == x && __builtin_bswap16(0x1234) == 0x3412);
  if (x == 0) return __builtin_ffs(x);
  assert(x >> (31 - __builtin_clz(x)) == 1 && __builtin_ffs(x) == __builtin_ctz(x) + 1);
  assert(__builtin_parity(7) == 1 && __builtin_clzll(x) == __builtin_clz(x) + 0);
}
