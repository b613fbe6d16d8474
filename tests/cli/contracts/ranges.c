// Accesses stay within what `requires \valid` gives.
// RUN: verify {} --entry past_end => TRUE
// RUN: verify {} --entry before_start => TRUE
// RUN: verify {} --entry backwards => TRUE
// RUN: verify {} --entry empty => TRUE
// RUN: verify {} --entry read_only => TRUE
// RUN: verify {} --entry optional => TRUE
// RUN: verify {} --entry conditional => TRUE
// RUN: verify {} --entry linked => TRUE
// RUN: verify {} --entry one_field => TRUE
// RUN: verify {} --entry owned => TRUE
// RUN: verify {} --entry global => TRUE
// RUN: verify {} --entry either_order => TRUE
// RUN: verify {} --entry delimited => TRUE
//@ requires n > 0 && \valid(a + (0 .. n - 1));
int past_end(int *a, int n) { return a[n - 1]; }

//@ requires lo < hi && \valid(a + (lo .. hi - 1));
int before_start(int *a, int lo, int hi) { return a[lo ]; }

//@ requires \valid(a + (-2 .. 0));
int backwards(int *a) { return a[-2]; }

//@ requires \valid(a + (0 .. n - 1));
int empty(int *a, int n) { return n > 0 ? a[0] : 0; }

//@ requires \valid(p);
void read_only(int *p) { *p = 1; }

//@ requires p == \null || \valid(p);
int optional(int *p) { return p ? *p : 0; }

//@ requires wide ? \valid(p + (0 .. 3)) : \valid(p);
int conditional(int *p, int wide) { return p[wide ? 3 : 0]; }

struct node { struct node *next; int key; };
//@ requires \valid(p) && \valid(p->next);
int linked(struct node *p) { return p->next->key; }

//@ requires \valid(&p->key);
int one_field(struct node *p) { return p->key; }

struct buffer { int size; int *data; };
//@ requires \valid(b) && b->size > 0 && \valid(b->data + (0 .. b->size - 1));
int owned(struct buffer *b) { return b->data[b->size - 1]; }

int *shared;
//@ requires \valid(shared + (0 .. 1));
int global(void) { return shared[1]; }

//@ requires \valid(a + (0 .. 1)) && \valid(b + (0 .. 1));
int either_order(int *a, int *b) { return a < b ? 0 : b[1]; }

//@ requires n > 0 && end == a + n && \valid(a + (0 .. n - 1));
int delimited(int *a, int *end, int n) { return end[-1]; }
