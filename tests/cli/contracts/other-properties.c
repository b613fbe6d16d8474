// Clauses belong to `assertions`, but the entry function's `requires` is assumed under every property.
// RUN: verify {} --entry share --property no-div-by-zero => TRUE
// RUN: verify {} --entry share => FALSE(assertions)
// RUN: verify {} --entry share --property no-div-by-zero --svcomp => FALSE(no-div-by-zero)
//@ requires parts > 0; ensures \result < 0;
int share(int total, int parts) { return total / parts; }
