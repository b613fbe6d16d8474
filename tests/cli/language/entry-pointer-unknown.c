// A pointer parameter is taken to point to one object, and a fault that rests on this guess is no verdict.
// RUN: verify {} --entry last => UNKNOWN
// CHECK: say what it points to, as in `requires \valid(items
int last(const int *items) { return items[1]; }
