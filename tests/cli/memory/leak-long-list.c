// RUN: verify {} --property valid-memsafety --svcomp => TRUE
#include <stdlib.h>

struct node {
  struct node *next, *previous;
};

int main(void) {
  struct node* head = NULL;
  for (int i = 0; i < 300; i++) {
    struct node* added = malloc(sizeof *added);
    added->next = head;
    added->previous = NULL;
    if (head != NULL) head->previous = added;
    head = added;
  }
  while (head != NULL) {
    struct node* next = head->next;
    free(head);
    head = next;
  }
}
