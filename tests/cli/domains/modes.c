// Each mode keeps another relation, so it takes the values of one domain and the relations of another.
// RUN: verify {} --property assertions --cpa value,octagon => TRUE
// RUN: verify {} --property assertions --cpa octagon,value => TRUE
// RUN: verify {} --property assertions --cpa value,predicate => TRUE
// RUN: verify {} --property assertions --engine octagon => UNKNOWN
// RUN: verify {} --property assertions --engine bdd => UNKNOWN
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int rises = __VERIFIER_nondet_int() ? 1 : 0;
  int x = 0, y = 0;
  while (__VERIFIER_nondet_int() && x < 1000000) {
    x++;
    if (rises)
      y++;
    else
      y--;
  }
  assert(rises ? x == y : x == -y);
}
