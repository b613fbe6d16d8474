// RUN: verify {} --property assertions => UNKNOWN
// CHECK: a pointer from outside the program
// A fill through a pointer from outside may hit any object that was handed out.
#include <assert.h>
#include <string.h>

void* find(int* cell);

int main(void) {
  int cell;
  void* found = find(&cell);
  cell = 1;
  memset(found, 0, sizeof cell);
  assert(cell == 1);
}
