// A violation that needs the guessed object to be small is UNKNOWN.
// RUN: verify {} --entry passes_on => UNKNOWN
// CHECK: rests on the guess that a points to one object
// RUN: verify {} --entry reads_on --property assertions => UNKNOWN
// CHECK: rests on the guess that a points to one object
// RUN: verify {} --entry reads_one => FALSE(assertions)
//@ requires \valid(a + (0 .. 1));
static void use(int *a) {}
void passes_on(int *a) { use(a); }

//@ ensures a[n] == 0;
void reads_on(int *a, int n) { a[n] = 0; }

//@ ensures *a == 0;
void reads_one(int *a) { *a = 1; }
