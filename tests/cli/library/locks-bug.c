// A mutex is unlocked after its memory is freed.
// RUN: verify {} => FALSE(valid-deref)
#include <pthread.h>
#include <stdlib.h>

int main(void) {
  pthread_mutex_t* mutex = malloc(sizeof *mutex);
  if (mutex == NULL) return 1;
  pthread_mutex_init(mutex, NULL);
  pthread_mutex_lock(mutex);
  free(mutex);
  return pthread_mutex_unlock(mutex);
}
