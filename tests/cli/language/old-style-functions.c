// Definitions without prototypes, implicit int, and a call before the declaration.
// RUN: verify {} => TRUE
#include <assert.h>

narrow(c, f)
char c;
float f;
{ return c + (int)f; }
int main(void) { assert(narrow(257, 2.5) == 3 && later(4) == 5); }
int later(int x) { return x + 1; }
