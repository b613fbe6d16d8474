// RUN: verify {} => TRUE
// CHECK: no half of a pointer in an array or on the heap is read as an integer
// The tag keeps pointers and numbers apart, but the memory model cannot tell.
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

struct item {
  int is_number;
  union {
    void *pointer;
    int number;
  };
} items[100];

int main(void) {
  struct item *one = &items[__VERIFIER_nondet_uint() % 100], *other = &items[__VERIFIER_nondet_uint() % 100];
  one->is_number = 1;
  one->number = 7;
  other->is_number = 0;
  other->pointer = items;
  if (one->is_number) assert(one->number == 7);
}
