// A driver sleeps with its spin lock held when the queue is full.
// RUN: verify {} --rule spinlock => FALSE(rule)
// CHECK: a function that may sleep is called while a spin lock is held
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// The kernel's interface, as a test in user space would define it.
typedef pthread_spinlock_t spinlock_t;
static void spin_lock_init(spinlock_t* lock) { pthread_spin_init(lock, PTHREAD_PROCESS_PRIVATE); }
static void spin_lock(spinlock_t* lock) { pthread_spin_lock(lock); }
static void spin_unlock(spinlock_t* lock) { pthread_spin_unlock(lock); }
static void msleep(unsigned milliseconds) { usleep(1000 * milliseconds); }

static struct queue {
  spinlock_t lock;
  unsigned length;
} queue;

static void enqueue(struct queue* q) {
  spin_lock(&q->lock);
  while (q->length == 2) {
    msleep(1);
    if (rand() % 2) q->length--;  // the device has sent a packet
  }
  q->length++;
  spin_unlock(&q->lock);
}

int main(void) {
  spin_lock_init(&queue.lock);
  while (rand() % 8 != 0) enqueue(&queue);
  return 0;
}
