// A struct is copied when it is passed and when it is returned, also through a pointer to a function.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>

struct pair {
  int a, b[2];
};
static struct pair swapped(struct pair p) {
  struct pair result = {p.b[0], {p.a}};
  p.a = 99;
  return result;
}
int main(void) {
  struct pair (*apply)(struct pair) = swapped;
  struct pair p = {1, {2}}, q;
  q = p = apply(p);
  assert(p.a == 2 && q.b[0] == 1 && swapped(swapped(q)).b[0] == 1);
  assert((p.a ? swapped(p) : p).a == 2 && p.a == 2);
}
