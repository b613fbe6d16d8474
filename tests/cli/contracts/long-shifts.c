// A shift in a clause is exact for counts up to 127, and no verdict rests on a longer one.
// RUN: verify {} --entry doubles => TRUE
// RUN: verify {} --entry guarded => TRUE
// RUN: verify {} --entry stays => FALSE(assertions)
// RUN: verify {} --entry doubles_far_out => UNKNOWN
// CHECK: a shift in a clause
// RUN: verify {} --entry stays_far_out => UNKNOWN
// RUN: verify {} --entry required => UNKNOWN

//@ requires (1 << n) > 1; requires 0 < n <= 100; ensures (1 << n) == 2 * (1 << (n - 1));
void doubles(int n) {}

//@ ensures 0 <= n < 8 ==> (1 << n) <= 128;
void guarded(int n) {}

//@ requires n == 100; ensures (1 << n) == (1 << (n + 1));
void stays(int n) {}

//@ requires n == 1000; ensures (1 << n) == 2 * (1 << (n - 1));
void doubles_far_out(int n) {}

//@ requires n == 1000; ensures (1 << n) == (1 << (n + 1));
void stays_far_out(int n) {}

//@ requires (1 << n) < (1 << (n + 1)); ensures n < 500;
void required(int n) {}
