// RUN: verify {} --engine bmc --svcomp => FALSE(assertions)
// Joins give each pointer targets that no run gives it, whose fields were never written.
#include <assert.h>
#include <stdlib.h>
extern int __VERIFIER_nondet_int(void);

struct node {
  struct node *next;
  int weight;
};

int main(void) {
  struct node *head = 0;
  int total = 0;
  for (int i = 0; i < 6; i++) {
    if (!__VERIFIER_nondet_int()) continue;
    struct node *added = malloc(sizeof *added);
    added->next = head;
    added->weight = i;
    head = added;
    total += i;
  }
  for (struct node *p = head; p && p->next; p = p->next) total -= p->weight;
  assert(total == 0);
}
