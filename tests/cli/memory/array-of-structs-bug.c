// RUN: verify {} --svcomp --property assertions => FALSE(assertions)
// RUN: verify {} --svcomp --property assertions --data-model ILP32 => FALSE(assertions)
// The fields of an array of structs are regions of their own.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

struct entry {
  char tag;
  int value;
  int* link;
} entries[100];

int main(void) {
  int x = 1;
  int i = __VERIFIER_nondet_int(), j = __VERIFIER_nondet_int();
  if (i < 0 || i >= 100 || j < 0 || j >= 100) return 0;
  entries[i] = (struct entry){'a', 5, &x};
  entries[j].tag = 'b';
  *entries[i].link = 2;
  assert(entries[i].value == 5 && x == 2);
  assert(entries[i].tag == 'a');
}
