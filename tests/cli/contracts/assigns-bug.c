// Something changes that `assigns` does not list.
// RUN: verify {} --entry scalar => FALSE(assertions)
// CHECK: `assigns counter` does not list all that scalar changes
// RUN: verify {} --entry unread => FALSE(assertions)
// RUN: verify {} --entry in_bulk => FALSE(assertions)
// RUN: verify {} --entry field => FALSE(assertions)
// RUN: verify {} --entry own_objects => FALSE(assertions)
// RUN: verify {} --entry callers_objects => FALSE(assertions)
#include <stdlib.h>
#include <string.h>
int counter, other, never_read[40];
struct item { int key, value; };

//@ assigns counter;
void scalar(void) {
  int kept = other;
  counter = other = 1;
  other = 0;
}

//@ requires 0 <= i < 5; assigns never_read[0 .. 3]; assigns never_read[4 .. 3];
void unread(int i) { never_read[i] = 1; }

//@ requires \valid(p + (0 .. 7)); assigns p[0 .. 3];
void in_bulk(char *p) { memset(p, 0, 5); }

//@ requires \valid(items + (0 .. 2)) && 0 <= i < 3; assigns items[0 .. 2].value;
void field(struct item *items, int i) { items[i].key = 1; }

static void set(int *p) { *p = 1; }

//@ requires \valid(p); assigns \nothing;
void own_objects(int *p) {
  int local[30];
  set(local + 3);
  int *heap = malloc(sizeof *heap);
  if (heap) set(heap);
  free(heap);
  set(p);
}

//@ assigns \nothing;
static void touch(int *p) {
  int *fresh = malloc(sizeof *fresh);
  if (fresh) set(p ? p : fresh);
  if (fresh) set(p && *p == 1 ? p : fresh);
}
void callers_objects(void) {
  int mine = 0;
  touch(0);
  touch(&mine);
}
