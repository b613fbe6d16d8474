// RUN: verify {} --property assertions --entry update => TRUE
// With --entry, a global pointer may still point to what its initialiser names.
#include <assert.h>

static int named, other;
static int* current = &named;

void update(void) {
  named = other = 1;
  *current = 2;
  assert(other == 1);
}
