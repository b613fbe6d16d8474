// A variable may be missing, but asking twice gives one answer.
// RUN: verify {} => TRUE
#include <stdlib.h>

int main(void) { return getenv("HOME") != NULL && getenv("HOME")[0] == '/'; }
