// The members of a union share little-endian bytes.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

union word {
  unsigned whole;
  unsigned char bytes[4];
  struct {
    unsigned short low, high;
  };
};
int main(void) {
  union word w = {__VERIFIER_nondet_uint()};
  union word copy = w;
  w.bytes[3] = 0;
  assert(w.low == copy.low && w.high == (copy.whole >> 16 & 255));
  assert(((union word)0x01020304u).bytes[0] == 1);
}
