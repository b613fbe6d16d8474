// However many coins are moved, none is lost and no counter overflows.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int total = __VERIFIER_nondet_int();
  if (total < 0) return 0;
  int purse = total, bank = 0;
  while (purse > 0) {
    purse--;
    bank++;
  }
  assert(bank == total);
}
