// Integers and strings are formatted exactly.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <stdio.h>
#include <string.h>

#define GIVES(text, ...) (snprintf(buffer, sizeof buffer, __VA_ARGS__) == sizeof text - 1 && !strcmp(buffer, text))
int main(void) {
  char buffer[24];
  assert(GIVES("-0042|+7 |", "%05d|%-+3i|", -42, 7));
  assert(GIVES("0xff 010 FE", "%#x %#o %hhX", 255, 8, -2));
  assert(GIVES("  ab|c%|", "%*.*s|%c%%|%.0d", 4, 2, "abc", 'c', 0));
  assert(GIVES("-9223372036854775808 3", "%lld %zu", -9223372036854775807LL - 1, (size_t)3));
  assert(snprintf(buffer, 3, "%d", 12345) == 5 && strcmp(buffer, "12") == 0);
}
