// The classes agree with one another and with glibc's table.
// RUN: verify {} => TRUE
#include <assert.h>
#include <ctype.h>

extern unsigned char __VERIFIER_nondet_uchar(void);

extern const unsigned short **__ctype_b_loc(void);
int main(void) {
  int c = __VERIFIER_nondet_uchar(), bits = (*__ctype_b_loc())[c];
  assert(isalpha(c) == (bits & _ISalpha) && isspace(c) == (bits & _ISspace) && ispunct(c) == (bits & _ISpunct));
  assert(isxdigit(c) == (bits & _ISxdigit) && iscntrl(c) == (bits & _IScntrl) && isblank(c) == (bits & _ISblank));
  assert(!!isalnum(c) == (isupper(c) || islower(c) || isdigit(c)) && !!isprint(c) == (isgraph(c) || c == ' '));
  assert(!isupper(c) || toupper(tolower(c)) == c);
}
