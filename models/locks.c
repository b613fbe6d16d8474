// POSIX mutexes and spin locks, as one thread sees them. Others may hold a lock for a while, so an attempt to
// take one may fail.
#include "model.h"

enum { EBUSY = 16, ETIMEDOUT = 110 };

// A lock's first word is 0 while it is free, as in a static initialiser. Only an attempt can tell.
#define TRACKS_LOCKS                                                                                 \
  (__predicant_is_used("pthread_mutex_trylock") || __predicant_is_used("pthread_mutex_timedlock") || \
   __predicant_is_used("pthread_spin_trylock"))

EXPANDED int __predicant_set_lock(int* const lock, const int is_held) {
  __predicant_take_for_granted(
      "each mutex is of the default type, and no call that locks, unlocks or destroys one fails or blocks");
  if (TRACKS_LOCKS || CHECKS_DEREFERENCES) *lock = is_held;
  return 0;
}

// A macro, so that the input bears the name of the function that the program calls.
#define ATTEMPT(lock, origin, failure)                                                           \
  __predicant_take_for_granted("another thread may hold a lock that the program tries to take"); \
  const int result = INPUT(int, origin);                                                         \
  __predicant_assume(result == failure || (result == 0 && *lock == 0));                          \
  if (result == 0) __predicant_set_lock(lock, 1);                                                \
  return result;

EXPANDED int pthread_mutex_init(int* const mutex, const void* const attributes) {
  return __predicant_set_lock(mutex, 0);
}
EXPANDED int pthread_mutex_destroy(int* const mutex) {
  return __predicant_set_lock(mutex, 0);
}
EXPANDED int pthread_mutex_lock(int* const mutex) {
  return __predicant_set_lock(mutex, 1);
}
EXPANDED int pthread_mutex_unlock(int* const mutex) {
  return __predicant_set_lock(mutex, 0);
}
EXPANDED int pthread_mutex_trylock(int* const mutex) {
  ATTEMPT(mutex, "pthread_mutex_trylock", EBUSY);
}
EXPANDED int pthread_mutex_timedlock(int* const mutex, const void* const deadline) {
  ATTEMPT(mutex, "pthread_mutex_timedlock", ETIMEDOUT);
}

EXPANDED int pthread_mutexattr_init(void* const attributes) {
  return 0;
}
EXPANDED int pthread_mutexattr_destroy(void* const attributes) {
  return 0;
}
EXPANDED int pthread_mutexattr_settype(void* const attributes, const int type) {
  if (type != 0) __predicant_unsupported("a mutex that is not of the default type");
  return 0;
}

EXPANDED int pthread_spin_init(int* const lock, const int is_shared) {
  return __predicant_set_lock(lock, 0);
}
EXPANDED int pthread_spin_destroy(int* const lock) {
  return __predicant_set_lock(lock, 0);
}
EXPANDED int pthread_spin_lock(int* const lock) {
  return __predicant_set_lock(lock, 1);
}
EXPANDED int pthread_spin_unlock(int* const lock) {
  return __predicant_set_lock(lock, 0);
}
EXPANDED int pthread_spin_trylock(int* const lock) {
  ATTEMPT(lock, "pthread_spin_trylock", EBUSY);
}
