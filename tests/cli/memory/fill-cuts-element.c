// RUN: verify {} --svcomp --property assertions => TRUE
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => TRUE
// A memset of unknown length may end inside an element.
#include <assert.h>
#include <stdint.h>
#include <string.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  uint32_t words[50];
  int n = __VERIFIER_nondet_int();
  if (n < 1 || n > 200) return 0;
  memset(words, 0, sizeof words);
  memset(words, 0xff, n);
  assert(words[(n - 1) / 4] == 0xffffffff >> (8 * (3 - (n - 1) % 4)));
}
