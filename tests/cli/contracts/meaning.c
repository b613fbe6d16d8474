// The true neighbours of the clauses in meaning-bug.c.
// RUN: verify {} --entry freed => TRUE
// RUN: verify {} --entry rounded => TRUE
// RUN: verify {} --entry calls_outside => TRUE
#include <stdlib.h>

void freed(void) {
  int *p = calloc(1, sizeof *p);
  if (!p) return;
  //@ assert *p == 0;
  free(p);
}

//@ requires n == 16777217 && x == 16777216; ensures x < n;
void rounded(float x, int n) {}

static int hidden;
const int constant = 1;
void outside(void);
//@ assigns \nothing;
void calls_outside(void) { outside(); }
