// An argument is nothing that its precondition excludes.
// RUN: verify {} --entry null_on_request => TRUE
// RUN: verify {} --entry not_null => TRUE
// RUN: verify {} --entry aligned => TRUE
//@ requires empty ==> p == \null; ensures empty ==> \result;
int null_on_request(int *p, int empty) { return !p; }

//@ requires p != \null; ensures *p == 1;
void not_null(int *p) { *p = 1; }

//@ requires \valid(p); ensures \result == 0;
int aligned(int *p) { return (unsigned long)p % 2; }
