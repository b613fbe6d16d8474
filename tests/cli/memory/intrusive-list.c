// RUN: verify {} --svcomp --property valid-memsafety --property assertions => TRUE
// A circular list whose links lie inside the items.
#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

struct link {
  struct link *next, *previous;
};
struct item {
  int value;
  struct link link;
};

int main(void) {
  struct link head = {&head, &head};
  for (int i = 1; i <= 3; i++) {
    struct item* item = malloc(sizeof *item);
    item->value = i;
    item->link = (struct link){head.next, &head};
    head.next->previous = &item->link;
    head.next = &item->link;
  }
  int digits = 0;
  while (head.next != &head) {
    struct item* item = (struct item*)((char*)head.next - offsetof(struct item, link));
    head.next = item->link.next;
    head.next->previous = &head;
    digits = 10 * digits + item->value;
    free(item);
  }
  assert(digits == 321);
}
