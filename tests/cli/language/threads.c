// A thread matters only if it can be started.
// RUN: verify {} => TRUE
#include <pthread.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

static void *work(void *unused) { return 0; }
int main(void) {
  pthread_t thread;
  if (__VERIFIER_nondet_uchar() > 255) pthread_create(&thread, 0, work, 0);
}
