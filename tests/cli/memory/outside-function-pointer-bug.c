// RUN: verify {} --property assertions => FALSE(assertions)
// A function pointer from outside may lead to each function that was handed out.
#include <assert.h>

typedef void (*handler)(void);

handler choose(handler offered);

static int calls;

static void count(void) {
  ++calls;
}

int main(void) {
  choose(count)();
  assert(calls <= 0);
}
