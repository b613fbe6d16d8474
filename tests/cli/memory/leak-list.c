// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// A list is built and taken apart.
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

struct node {
  struct node* next;
};

int main(void) {
  struct node* head = NULL;
  for (int i = 0; i < 3 && __VERIFIER_nondet_int(); i++) {
    struct node* fresh = malloc(sizeof *fresh);
    fresh->next = head;
    head = fresh;
  }
  while (head) {
    struct node* next = head->next;
    free(head);
    head = next;
  }
}
