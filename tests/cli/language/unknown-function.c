// A function without a body may write through non-const pointers and to globals that it can name.
// RUN: verify {} => TRUE
#include <assert.h>

extern void update(int *changed, const int *seen);
int visible;
static int hidden;
int main(void) {
  int changed = 0, seen = 0;
  update(&changed, &seen);
  assert(seen == 0 && hidden == 0);
}
