// A variable may be missing, but asking twice gives one answer.
// RUN: verify {} => FALSE(valid-deref)
#include <stdlib.h>

int main(void) { return getenv("HOME") != NULL && getenv("USER")[0] == '/'; }
