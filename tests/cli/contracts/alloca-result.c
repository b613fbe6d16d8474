// Memory from alloca is gone when the function returns, so no postcondition may count on it.
// RUN: verify {} --entry escapes => UNKNOWN
// CHECK: calls alloca
// RUN: verify {} --entry is_read --property assertions => UNKNOWN
// RUN: verify {} --entry stays_inside => TRUE
#include <alloca.h>

//@ ensures \valid(\result);
int *escapes(void) { return alloca(sizeof(int)); }

//@ ensures *\result == 1;
int *is_read(void) {
  int *p = alloca(sizeof(int));
  *p = 1;
  return p;
}

//@ ensures \result == 1;
int stays_inside(void) { return *(char *)alloca(1) = 1; }
