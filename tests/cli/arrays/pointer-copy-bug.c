// The last byte is not copied.
// RUN: infer {} --entry f => FALSE(assertions)

#include <stddef.h>
/*@ requires \valid(d + (0 .. n-1)) && \valid_read(s + (0 .. n-1)) && \separated(d + (0 .. n-1), s + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> d[k] == s[k]; */
void f(char *d, const char *s, size_t n) {
  while (n-- > 1) *d++ = *s++;
}
