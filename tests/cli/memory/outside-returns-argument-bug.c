// RUN: verify {} --property assertions => FALSE(assertions)
// A function without a body may hand back a pointer into what it was given, but knows of nothing else.
#include <assert.h>

struct range {
  int low, high;
};

int* find(const struct range* range);

int main(void) {
  struct range given = {1, 2}, kept = {1, 2};
  int* found = find(&given);
  *found = 0;
  assert(given.high == 2);
}
