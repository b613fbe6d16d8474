// scanf stores any value in as many targets as it says.
// RUN: verify {} => TRUE
#include <assert.h>
#include <stdio.h>

int main(void) {
  int a = 1, b = 2;
  if (scanf("%d %d", &a, &b) < 2) assert(b == 2);
}
