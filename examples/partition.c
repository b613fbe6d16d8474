// The list partition of Ball, Majumdar, Millstein and Rajamani, "Automatic Predicate Abstraction of C Programs".
// Points-to analysis cannot tell `prev` from `curr`. Four predicates show that they are never aliases at L:
//
//   predicant abstract examples/partition.c --predicates examples/partition.predicates --states-at L
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

struct cell {
  int val;
  struct cell *next;
};

// Moves the cells whose values are greater than v from *list to a new list.
struct cell *partition(struct cell **list, int v) {
  struct cell *curr = *list, *prev = NULL, *moved = NULL;
  while (curr != NULL) {
    struct cell *next = curr->next;
    if (curr->val > v) {
      if (prev != NULL) prev->next = next;
      if (curr == *list) *list = next;
      curr->next = moved;
    L:
      moved = curr;
    } else {
      prev = curr;
    }
    curr = next;
  }
  return moved;
}

int main(void) {
  struct cell *list = NULL;
  while (__VERIFIER_nondet_int()) {
    struct cell *cell = malloc(sizeof *cell);
    if (cell == NULL) return 1;
    cell->val = __VERIFIER_nondet_int();
    cell->next = list;
    list = cell;
  }
  partition(&list, __VERIFIER_nondet_int());
  return 0;
}
