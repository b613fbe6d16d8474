// What cannot be decided exactly is UNKNOWN, with its line.
// RUN: verify {} --entry endless --engine bmc => UNKNOWN
// CHECK: no finite range
// RUN: verify {} --entry refuted --engine bmc => FALSE(assertions)
// RUN: verify {} --entry rows => UNKNOWN
// CHECK: unsupported.c:15
// RUN: verify {} --entry allocates => UNKNOWN
// CHECK: \valid in the postcondition of make
//@ ensures \forall integer k; k > x ==> k < 1000000000000000000000000000000;
void endless(int x) {}

//@ ensures \forall integer k; k > x ==> k != 5;
void refuted(int x) {}

//@ requires \valid(m + (0 .. 1)) && \forall integer k; 0 <= k < 2 ==> \valid(m[k]);
int rows(int **m) { return m[1][0]; }

//@ ensures \valid(\result);
int *make(void);
int allocates(void) { return *make(); }
