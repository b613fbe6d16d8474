// Clauses that look as if they held.
// RUN: verify {} --entry freed => FALSE(assertions)
// RUN: verify {} --entry dangling => FALSE(assertions)
// RUN: verify {} --entry rounded => FALSE(assertions)
// RUN: verify {} --entry after_remark => FALSE(assertions)
// RUN: verify {} --entry calls_outside => FALSE(assertions)
// RUN: verify {} --entry far_address --engine bmc => UNKNOWN
#include <stdlib.h>

void freed(void) {
  int *p = calloc(1, sizeof *p);
  if (!p) return;
  free(p);
  //@ assert *p == 0;
}

//@ ensures *\result == 1;
int *dangling(void) {
  int x = 1, *p = &x;
  return p;
}

//@ requires n == 16777217 && x == 16777216; ensures x == n;
void rounded(float x, int n) {}

void after_remark(int x) { /*@ assert x == x; // always */ /*@ assert x == 1; */ }

int unmentioned;
void outside(void);
//@ assigns \nothing;
void calls_outside(void) { outside(); }

//@ ensures \forall integer k; k < (1 << 127) * 1000 || ((char *)0)[k] == 0;
void far_address(void) {}
