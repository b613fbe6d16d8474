// RUN: verify {} --svcomp --property valid-memsafety => TRUE
// Two allocations that point to each other are lost together.
#include <stdlib.h>

struct node {
  struct node* next;
};
struct node* ring;

int main(void) {
  ring = malloc(sizeof *ring);
  ring->next = malloc(sizeof *ring);
  ring->next->next = ring;
  ring = ring->next;
}
