// Accesses leave what `requires \valid` gives.
// RUN: verify {} --entry past_end => FALSE(valid-deref)
// CHECK: one past the end of 'a'
// RUN: verify {} --entry before_start => FALSE(valid-deref)
// RUN: verify {} --entry backwards => FALSE(valid-deref)
// RUN: verify {} --entry empty => FALSE(valid-deref)
// RUN: verify {} --entry read_only => FALSE(valid-deref)
// RUN: verify {} --entry optional => FALSE(valid-deref)
// RUN: verify {} --entry conditional => FALSE(valid-deref)
// RUN: verify {} --entry linked => FALSE(valid-deref)
// RUN: verify {} --entry one_field => FALSE(valid-deref)
// RUN: verify {} --entry owned => FALSE(valid-deref)
// RUN: verify {} --entry global => FALSE(valid-deref)
// RUN: verify {} --entry either_order => FALSE(valid-deref)
// RUN: verify {} --entry delimited => FALSE(valid-deref)
//@ requires n > 0 && \valid(a + (0 .. n - 1));
int past_end(int *a, int n) { return a[n ]; }

//@ requires lo < hi && \valid(a + (lo .. hi - 1));
int before_start(int *a, int lo, int hi) { return a[lo - 1L]; }

//@ requires \valid(a + (-2 .. 0));
int backwards(int *a) { return a[-3]; }

//@ requires \valid(a + (0 .. n - 1));
int empty(int *a, int n) { return n >= 0 ? a[0] : 0; }

//@ requires \valid_read(p);
void read_only(int *p) { *p = 1; }

//@ requires p == \null || \valid(p);
int optional(int *p) { return 1 ? *p : 0; }

//@ requires wide ? \valid(p + (0 .. 3)) : \valid(p);
int conditional(int *p, int wide) { return p[3]; }

struct node { struct node *next; int key; };
//@ requires \valid(p) && \valid(p->next);
int linked(struct node *p) { return p->next->next->key; }

//@ requires \valid(&p->key);
int one_field(struct node *p) { return p->next != 0; }

struct buffer { int size; int *data; };
//@ requires \valid(b) && b->size > 0 && \valid(b->data + (0 .. b->size - 1));
int owned(struct buffer *b) { return b->data[b->size ]; }

int *shared;
//@ requires \valid(shared + (0 .. 1));
int global(void) { return shared[2]; }

//@ requires \valid(a + (0 .. 1)) && \valid(b + (0 .. 1));
int either_order(int *a, int *b) { return a < b ? 0 : b[2]; }

//@ requires n > 0 && end == a + n && \valid(a + (0 .. n - 1));
int delimited(int *a, int *end, int n) { return end[0]; }
