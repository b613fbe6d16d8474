// A negative character ends the string.
// RUN: infer {} --entry f => FALSE(assertions)

#include <stddef.h>
/*@ requires n > 0 && \valid_read(s + (0 .. n-1)) && s[n-1] == 0;
    ensures \result < n && s[\result] == 0; ensures \forall integer k; 0 <= k < \result ==> s[k] != 0; */
size_t f(const char *s, size_t n) {
  size_t i = 0;
  while (s[i] > 0) i++;
  return i;
}
