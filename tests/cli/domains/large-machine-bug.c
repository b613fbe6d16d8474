// RUN: verify {} --property assertions --engine value => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int state = 100, level = 1, load = 5;

#define RULE(n)                                \
  if (state == n && input == 1 && level > 0) { \
    level = -(level * 7 + n) % 50000;          \
    state = n < 399 ? n + 1 : 100;             \
    return;                                    \
  }                                            \
  if (state == n && input == 2 && load > 0) {  \
    level = (level / 3 + load) % 99 + n + 99;  \
    load = (load * 9 / 10 + n) % 7000 + 1;     \
    state = n < 390 ? n + 10 : n - 289;        \
    return;                                    \
  }
#define FIVE(n, a, b, c, d, e) RULE(n##a) RULE(n##b) RULE(n##c) RULE(n##d) RULE(n##e)
#define TEN(n) FIVE(n, 0, 1, 2, 3, 4) FIVE(n, 5, 6, 7, 8, 9)
#define HUNDRED(n) \
  TEN(n##0) TEN(n##1) TEN(n##2) TEN(n##3) TEN(n##4) TEN(n##5) TEN(n##6) TEN(n##7) TEN(n##8) TEN(n##9)

static void react(int input) {
  HUNDRED(1) HUNDRED(2) HUNDRED(3)
}

int main(void) {
  for (;;) {
    react(__VERIFIER_nondet_int());
    assert(level <= 50000 && (state != 317 || level > 0));
  }
}
