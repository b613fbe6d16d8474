// Static names stay apart, a strong definition beats a weak one, and an extern one is shared.
// RUN: verify {} {dir}/linkage-other.c => TRUE
#include <assert.h>

static int count = 1;
extern int shared[];
int *other_count(void);
__attribute__((weak)) int answer(void) { return 0; }
inline int twice(int x) { return 2 * x; }
int main(void) {
  *other_count() += 10;
  assert(count == 1 && shared[1] == 12 && twice(4) == 8);
  assert(answer() == 42);
}
