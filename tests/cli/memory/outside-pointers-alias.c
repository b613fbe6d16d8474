// RUN: verify {} --property assertions => TRUE
// RUN: verify {} --property assertions --svcomp => TRUE
// Two pointers from outside may overlap, whatever the size of their integers.
#include <assert.h>

int* counter(void);
char* buffer(void);

int main(void) {
  int* count = counter();
  char* text = buffer();
  *count = 1;
  *text = 2;
  assert(*text == 2);
}
