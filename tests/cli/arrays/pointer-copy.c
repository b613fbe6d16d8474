// Two pointers walk while a count goes down.
// RUN: infer {} --entry f --algorithm lfp => TRUE

#include <stddef.h>
/*@ requires \valid(d + (0 .. n-1)) && \valid_read(s + (0 .. n-1)) && \separated(d + (0 .. n-1), s + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> d[k] == s[k]; */
void f(char *d, const char *s, size_t n) {
  while (n--) *d++ = *s++;
}
