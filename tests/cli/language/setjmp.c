// setjmp is not supported.
// RUN: verify {} => UNKNOWN
// CHECK: non-local jumps
#include <setjmp.h>

int main(void) {
  jmp_buf point;
  if (setjmp(point) == 0) longjmp(point, 1);
}
