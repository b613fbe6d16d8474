// What `assigns` does not list has its old value, or was made by the call.
// RUN: verify {} --entry scalar => TRUE
// RUN: verify {} --entry unread => TRUE
// RUN: verify {} --entry in_bulk => TRUE
// RUN: verify {} --entry field => TRUE
// RUN: verify {} --entry own_objects => TRUE
// RUN: verify {} --entry callers_objects => TRUE
#include <stdlib.h>
#include <string.h>
int counter, other, never_read[40];
struct item { int key, value; };

//@ assigns counter;
void scalar(void) {
  int kept = other;
  counter = other = 1;
  other = kept;
}

//@ requires 0 <= i < 5; assigns never_read[0 .. 3]; assigns never_read[4 .. 4];
void unread(int i) { never_read[i] = 1; }

//@ requires \valid(p + (0 .. 7)); assigns p[0 .. 3];
void in_bulk(char *p) { memset(p, 0, 4); }

//@ requires \valid(items + (0 .. 2)) && 0 <= i < 3; assigns items[0 .. 2].value;
void field(struct item *items, int i) { items[i].value = 1; }

static void set(int *p) { *p = 1; }

//@ requires \valid(p); assigns \nothing;
void own_objects(int *p) {
  int local[30];
  set(local + 3);
  int *heap = malloc(sizeof *heap);
  if (heap) set(heap);
  free(heap);
  set(local);
}

//@ assigns \nothing;
static void touch(int *p) {
  int *fresh = malloc(sizeof *fresh);
  if (fresh) set(fresh);
  if (fresh) set(p && *p == 1 ? p : fresh);
}
void callers_objects(void) {
  int mine = 0;
  touch(0);
  touch(&mine);
}
