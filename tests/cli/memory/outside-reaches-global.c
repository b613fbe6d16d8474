// RUN: verify {} --property assertions => TRUE
// A pointer that another file defines may lead to any global that is not static.
#include <assert.h>

extern int* target;
int visible;
static int hidden;

int main(void) {
  visible = hidden = 1;
  *target = 2;
  assert(hidden == 1);
}
