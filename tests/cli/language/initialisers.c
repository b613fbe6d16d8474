// What an initialiser leaves out is zero, and a later designator overrides an earlier one.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>

struct point {
  int x, y;
};
struct shape {
  char name[4];
  struct point corners[3];
  const char *note;
};
int table[8] = {[1 ... 3] = 7, [2] = 1, 9};
int *inside = &table[3];
struct point *origin = &(struct point){.y = 2};
struct tail {
  int count;
  short items[];
} tail = {2, {5, 6}};
int main(void) {
  struct point p = {1, 2};
  struct shape s = {"abcd", {[1] = p, 3, 4}};
  char text[6] = "hi";
  assert(s.name[3] == 'd' && s.corners[0].y == 0 && s.corners[1].y == 2 && s.corners[2].x == 3 && !s.note);
  assert(text[5] == 0 && origin->x == 0 && origin->y == 2 && tail.items[1] == 6);
  assert(table[1] == 7 && table[2] == 1 && *inside == 9 && table[7] == 0);
}
