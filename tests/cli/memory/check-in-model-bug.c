// RUN: verify {} --all-violations => FALSE(valid-deref)
// CHECK: :9:10: out of bounds
// CHECK: :10:10: invalid read
// A check in a library model has the position of its call, and one that no run fails has a general message.
#include <string.h>
extern _Bool __VERIFIER_nondet_bool(void);
int main(void) {
  char text[2] = {'a', __VERIFIER_nondet_bool()};
  (void)!strlen(text);
  return strlen("ab");
}
