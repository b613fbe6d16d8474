// These fail for some way in which the arguments overlap.
// RUN: verify {} --entry same => FALSE(assertions)
// RUN: verify {} --entry shifted => FALSE(assertions)
// RUN: verify {} --entry bytes => FALSE(assertions)
// RUN: verify {} --entry adjacent => FALSE(assertions)
// RUN: verify {} --entry null_if_empty => FALSE(assertions)
// RUN: verify {} --entry equal_if_empty => FALSE(assertions)
// RUN: verify {} --entry into_global => FALSE(assertions)
// RUN: verify {} --entry larger => FALSE(assertions)
/*@ requires \valid(p) && \valid(q);
    ensures *p == 1; */
void same(int *p, int *q) { *p = 1, *q = 2; }

/*@ requires \valid(a + (0 .. 3)) && \valid(b + (0 .. 3)) && \separated(a + 1, b + (0 .. 3));
    ensures a[0] == 1; */
void shifted(int *a, int *b) { a[0] = 1, b[3] = 2; }

/*@ requires \valid(p) && \valid(c);
    ensures (*p & 0xFF00) == 0; */
void bytes(int *p, char *c) { *p = 0, *c = 1; }

/*@ requires \valid(a + (0 .. 1)) && \valid(b + (0 .. 1)) && \separated(a + (0 .. 1), b + (0 .. 1));
    ensures !\result; */
int adjacent(int *a, int *b) { return a + 2 == b; }

/*@ requires n >= 0 && \valid(a + (0 .. n - 1));
    ensures \result; */
int null_if_empty(int *a, int n) { return a != 0; }

/*@ requires n >= 0 && \valid(a + (0 .. n - 1)) && \valid(b) && \separated(a + (0 .. n - 1), b);
    ensures \result; */
int equal_if_empty(int *a, int n, int *b) { return a != b; }

int table[4];
/*@ requires \valid(p);
    ensures table[2] == 1; */
void into_global(int *p) { table[2] = 1, *p = 2; }

//@ requires \valid(p + (0 .. 1));
void larger(int *p) {
  //@ assert !\valid(p + 2);
}
