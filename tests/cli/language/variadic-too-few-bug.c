// There is nothing to read after the last variadic argument.
// RUN: verify {} => FALSE(valid-deref)
#include <stdarg.h>

static int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count-- > 0) total |= va_arg(list, int);
  va_end(list);
  return total;
}
int main(void) { return sum(3, 0, 0); }
