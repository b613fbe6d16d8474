// Constructors run before main by priority, and destructors after it.
// RUN: verify {} => TRUE
#include <assert.h>

int state;
__attribute__((constructor(200))) static void second(void) { state *= 3; }
__attribute__((constructor(150))) static void first(void) { state += 2; }
__attribute__((destructor)) static void last(void) { assert(state == 7); }
int main(void) { state++; }
