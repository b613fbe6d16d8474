// A callee's `\valid` holds, where nothing else checks memory.
// RUN: verify {} --entry part --property assertions => TRUE
// RUN: verify {} --entry freed --property assertions => TRUE
// RUN: verify {} --entry earlier_round --property assertions => TRUE
// RUN: verify {} --entry constant --property assertions => TRUE
// RUN: verify {} --entry null --property assertions => TRUE
// RUN: verify {} --entry escapes --property assertions => TRUE
#include <stdlib.h>

//@ requires \valid(a + (0 .. n - 1));
static void use(int *a, int n) {}

//@ requires n > 0 && \valid(a + (0 .. n - 1));
void part(int *a, int n) { use(a + 1, n - 1); }

void freed(void) {
  int *p = malloc(sizeof *p);
  if (!p) return;
  use(p, 1), free(p);
}

void earlier_round(void) {
  int *last = 0;
  for (int i = 0; i < 2; i++) {
    int local;
    use(&local, i);
    last = &local;
  }
}

int table[2] = {1, 2};
void constant(void) { use((int *)table, 2); }

void null(void) { use(0, 0); }

//@ ensures \valid(\result);
int *escapes(void) {
  static int local;
  return &local;
}
