// 128-bit arithmetic is exact.
// RUN: verify {} => TRUE
#include <assert.h>

int main(void) {
  unsigned __int128 square = (unsigned __int128)-1ull * -1ull;
  assert((unsigned long long)square == 1);
  assert((unsigned long long)(square >> 64) == -2ull);
}
