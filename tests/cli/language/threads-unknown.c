// A thread matters only if it can be started.
// RUN: verify {} => UNKNOWN
// CHECK: threads (pthread_create)
#include <pthread.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

static void *work(void *unused) { return 0; }
int main(void) {
  pthread_t thread;
  if (__VERIFIER_nondet_uchar() > 254) pthread_create(&thread, 0, work, 0);
}
