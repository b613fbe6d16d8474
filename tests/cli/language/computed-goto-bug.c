// Labels are values.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>

int main(void) {
  static void *steps[] = {&&twice, &&plus, &&done};
  int value = 3, next = 0;
  goto *steps[next++];
plus:
  value += 1;
  goto *steps[next++];
twice:
  value *= 2;
  goto *steps[next++];
done:
  assert(value == 8);
}
