// A transfer that backs off keeps its first mutex.
// RUN: verify {} --rule pthread-mutex => FALSE(rule)
// CHECK: a mutex is
#include <pthread.h>
#include <stdlib.h>

struct account {
  pthread_mutex_t mutex;
  unsigned balance;
};

static struct account savings = {PTHREAD_MUTEX_INITIALIZER, 100}, current;

// Waiting for the second mutex could deadlock with a transfer the other way.
static int transfer(struct account* from, struct account* to, unsigned amount) {
  pthread_mutex_lock(&from->mutex);
  if (pthread_mutex_trylock(&to->mutex) != 0) {
    return -1;
  }
  if (from->balance >= amount) {
    from->balance -= amount;
    to->balance += amount;
  }
  pthread_mutex_unlock(&to->mutex);
  pthread_mutex_unlock(&from->mutex);
  return 0;
}

int main(void) {
  pthread_mutex_init(&current.mutex, NULL);
  while (rand() % 8 != 0) {
    if (rand() % 2) {
      transfer(&savings, &current, 10);
    } else {
      transfer(&current, &savings, 10);
    }
  }
  pthread_mutex_destroy(&current.mutex);
  return 0;
}
