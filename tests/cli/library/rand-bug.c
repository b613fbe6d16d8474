// rand gives any value from 0 on.
// RUN: verify {} => FALSE(no-div-by-zero)
#include <stdlib.h>

extern char __VERIFIER_nondet_char(void);

int main(void) { return __VERIFIER_nondet_char() / (rand() % 6); }
