// What the compiler decides: _Generic, typeof, alignment, packing and enumerations.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>
#include <stddef.h>

struct __attribute__((packed)) tight {
  char tag;
  int values[3];
};
enum big { SMALL = -1, LARGE = 1 << 30 };
int main(void) {
  struct tight t = {1, {2, 3}};
  __auto_type index = 1u;
  typeof(index) other = -1;
  assert(_Generic(index, unsigned: 1, default: 0) && other > 0 && __builtin_choose_expr(1, 1, 0.5));
  assert(sizeof t == 13 && _Alignof(struct tight) == 1 && t.values[index] == 3 && (enum big)SMALL < 0);
  assert(offsetof(struct tight, values[index]) == 8);
}
