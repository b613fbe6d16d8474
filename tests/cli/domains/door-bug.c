// RUN: verify {} --property assertions --engine value => FALSE(assertions)
// RUN: verify {} --property assertions --engine bdd => FALSE(assertions)
// RUN: verify {} --property assertions --cpa value,predicate => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int is_open = 0, is_moving = 0;
  for (;;) {
    int event = __VERIFIER_nondet_int();
    if (event == 1 && !is_moving) is_open = 1;
    if (event == 2) is_open = 0;
    if (event == 3) is_moving = 1;
    if (event == 4) is_moving = 0;
    assert(!(is_open && is_moving));
  }
}
