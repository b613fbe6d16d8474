// RUN: verify {} --property valid-memsafety --svcomp --engine bmc => FALSE(valid-memtrack)
// Paths with different numbers of allocations join before the list is freed.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

struct node {
  struct node* next;
};

int main(void) {
  struct node* head = NULL;
  for (int i = 0; i < 8 && __VERIFIER_nondet_int(); i++) {
    struct node* added = malloc(sizeof *added);
    added->next = head;
    head = added;
  }
  for (int i = 0; i < 7 && head != NULL; i++) {
    struct node* next = head->next;
    free(head);
    head = next;
  }
}
