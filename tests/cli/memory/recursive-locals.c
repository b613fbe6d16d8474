// RUN: verify {} => TRUE
// Each activation has its own copy of a variable whose address is taken.
#include <assert.h>

static void descend(int depth, int* above) {
  int mine = depth;
  if (depth < 3) descend(depth + 1, &mine);
  assert(mine == depth + (depth < 3 ? 10 : 0));
  *above += 10;
}

int main(void) {
  int top = 0;
  descend(0, &top);
  assert(top == 10);
}
