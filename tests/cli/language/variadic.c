// Variadic arguments of each class, a copied list, and a list that is passed on.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <stdarg.h>

struct pair {
  char tag;
  long long value;
};
static double rest(va_list list) {
  double sum = va_arg(list, double);
  sum += va_arg(list, struct pair).value;
  sum += va_arg(list, long double);
  return sum + *va_arg(list, int *);
}
static double total(int first, ...) {
  va_list list, again;
  va_start(list, first);
  first += va_arg(list, int);
  va_copy(again, list);
  double sum = first + rest(list) + va_arg(again, double);
  va_end(again);
  va_end(list);
  return sum;
}
int main(void) {
  double (*indirect)(int, ...) = total;
  int last = 32;
  assert(indirect(1, (char)2, 0.25f, (struct pair){'a', 8}, 16.0L, &last) == 59.5);
}
