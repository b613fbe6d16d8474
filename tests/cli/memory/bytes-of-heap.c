// RUN: verify {} --svcomp --property assertions => TRUE
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => TRUE
// One allocation is used at three types.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  void* block = malloc(8);
  *(uint64_t*)block = 0x0807060504030201;
  int i = __VERIFIER_nondet_int();
  if (i < 0 || i > 5) return 0;
  ((uint8_t*)block)[i] = 0;
  assert(((uint16_t*)block)[3] == 0x0807);
}
