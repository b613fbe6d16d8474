// Wide literals, and the name of the function.
// RUN: verify {} => TRUE
#include <assert.h>

int main(void) {
  const __WCHAR_TYPE__ *wide = L"a\x20ac";
  __CHAR16_TYPE__ narrow[] = u"\xffff";
  assert(wide[1] == 0x20ac && wide[2] == 0 && narrow[0] == 65535 && sizeof narrow == 4);
  assert(__func__[0] == 'm');
}
