// Bases, signs, the end pointer and the limits.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

int main(void) {
  char text[] = " -0x1Fz", junk[] = " +", *end;
  assert(strtol(text, &end, 0) == -31 && *end == 'z' && strtol(text, &end, 10) == 0 && *end == 'x');
  assert(strtol(junk, &end, 10) == 0 && end == junk && atoi("42abc") == 42 && strtoul("-1", 0, 8) == ULONG_MAX);
  errno = 0;
  assert(strtoll("-9223372036854775808", 0, 10) == LLONG_MIN && errno == 0);
  assert(strtoll("9223372036854775808", 0, 10) == LLONG_MAX && errno == ERANGE);
}
