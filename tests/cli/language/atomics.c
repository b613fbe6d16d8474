// With one thread, atomic operations are plain ones that wrap.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <stdatomic.h>

int main(void) {
  atomic_int counter = 2147483647;
  int plain = 6, expected = 1;
  assert(atomic_fetch_add(&counter, 1) == 2147483647 && counter < 0);
  atomic_store(&counter, 2);
  assert(!atomic_compare_exchange_strong(&counter, &expected, 9) && expected == 2);
  assert(__sync_fetch_and_and(&plain, 3) == 6 && __sync_or_and_fetch(&plain, 8) == 10);
  assert(__sync_bool_compare_and_swap(&plain, 10, 1) && __atomic_exchange_n(&plain, 4, __ATOMIC_SEQ_CST) == 1);
  assert(__atomic_sub_fetch(&plain, 1, __ATOMIC_RELAXED) == 3);
}
