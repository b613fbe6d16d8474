// qsort and bsearch call the comparison.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>
#include <stdlib.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
  int items[] = {30, __VERIFIER_nondet_uchar(), 10}, key = 30;
  qsort(items, 3, sizeof *items, compare);
  assert(items[0] <= items[1] && items[1] < items[2]);
  assert(bsearch(&key, items, 3, sizeof *items, compare) != NULL);
}
