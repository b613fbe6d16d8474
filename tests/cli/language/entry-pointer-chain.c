// Nor is anything known of the pointers in that object.
// RUN: verify {} --entry second => TRUE
struct node {
  struct node *next;
};
struct node *second(struct node *list) { return list->next; }
