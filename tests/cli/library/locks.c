// An attempt to take a lock that is held fails.
// RUN: verify {} => TRUE
#include <assert.h>
#include <errno.h>
#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

int main(void) {
  pthread_spinlock_t spin;
  assert(pthread_spin_init(&spin, 0) == 0 && pthread_spin_lock(&spin) == 0);
  assert(pthread_spin_trylock(&spin) == EBUSY);
  assert(pthread_mutex_lock(&mutex) == 0);
  assert(pthread_mutex_trylock(&mutex) == EBUSY);
  return pthread_mutex_unlock(&mutex);
}
