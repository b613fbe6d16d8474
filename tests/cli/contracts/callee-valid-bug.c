// A callee's `\valid` fails, where nothing else checks memory.
// RUN: verify {} --entry part --property assertions => FALSE(assertions)
// RUN: verify {} --entry freed --property assertions => FALSE(assertions)
// RUN: verify {} --entry earlier_round --property assertions => FALSE(assertions)
// RUN: verify {} --entry constant --property assertions => FALSE(assertions)
// RUN: verify {} --entry null --property assertions => FALSE(assertions)
// RUN: verify {} --entry escapes --property assertions => FALSE(assertions)
#include <stdlib.h>

//@ requires \valid(a + (0 .. n - 1));
static void use(int *a, int n) {}

//@ requires n > 0 && \valid(a + (0 .. n - 1));
void part(int *a, int n) { use(a + 1, n ); }

void freed(void) {
  int *p = malloc(sizeof *p);
  if (!p) return;
  free(p), use(p, 1);
}

void earlier_round(void) {
  int *last = 0;
  for (int i = 0; i < 2; i++) {
    int local;
    use(last, i);
    last = &local;
  }
}

const int table[2] = {1, 2};
void constant(void) { use((int *)table, 2); }

void null(void) { use(0, 1); }

//@ ensures \valid(\result);
int *escapes(void) {
  int local;
  return &local;
}
