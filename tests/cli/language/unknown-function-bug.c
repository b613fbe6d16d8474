// A function without a body may write through non-const pointers and to globals that it can name.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

extern void update(int *changed, const int *seen);
int visible;
static int hidden;
int main(void) {
  int changed = 0, seen = 0;
  update(&changed, &seen);
  assert(changed == 0 || visible == 0);
}
