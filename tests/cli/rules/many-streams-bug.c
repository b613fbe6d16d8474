// The wrong stream is closed in the loop.
// RUN: verify {} --rule stdio => FALSE(rule)
#include <stdio.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  FILE* log = fopen("log", "w");
  if (log == NULL) return 1;
  while (__VERIFIER_nondet_int()) {
    FILE* part = fopen("part", "r");
    if (part == NULL) continue;
    for (int letter; (letter = getc(part)) != EOF;) putc(letter, log);
    fclose(log);
  }
  return fclose(log);
}
