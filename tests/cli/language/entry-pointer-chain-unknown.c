// Nor is anything known of the pointers in that object.
// RUN: verify {} --entry second => UNKNOWN
// CHECK: rests on the guess
struct node {
  struct node *next;
};
struct node *second(struct node *list) { return list->next->next; }
