// RUN: verify {} --all-violations => TRUE
// A check in a library model has the position of its call, and one that no run fails has a general message.
#include <string.h>
extern _Bool __VERIFIER_nondet_bool(void);
int main(void) {
  char text[2] = {__VERIFIER_nondet_bool(), 0};
  (void)!strlen(text);
  return strlen("ab");
}
