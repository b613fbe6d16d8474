// RUN: verify {} --property assertions => FALSE(assertions)
// RUN: verify {} --property assertions --svcomp => FALSE(assertions)
// Two pointers from outside may overlap, whatever the size of their integers.
#include <assert.h>

int* counter(void);
char* buffer(void);

int main(void) {
  int* count = counter();
  char* text = buffer();
  *count = 1;
  *text = 2;
  assert(*count == 1);
}
