// Measuring, comparing and searching.
// RUN: verify {} => TRUE
// RUN: verify {} --data-model ILP32 => TRUE
#include <assert.h>
#include <string.h>
#include <strings.h>

int main(void) {
  char text[] = "hello, world", high[] = "\x80";
  assert(strlen(text) == 12 && strnlen(text, 3) == 3);
  assert(strcmp(text, "help") < 0 && strncmp(text, "help", 3) == 0 && strcmp(high, text) > 0);
  assert(strcasecmp(text, "HELLO, World") == 0 && memcmp(text, "hellp", 5) < 0);
  assert(strchr(text, 'o') == text + 4 && strrchr(text, 'o') == text + 8 && strchr(text, 0) == text + 12);
  assert(!strchr(text, 'z') && memchr(text, ',', 6) == text + 5 && !memchr(text, ',', 5));
  assert(strspn(text, "ehl") == 4 && strcspn(text, " ") == 6 && strpbrk(text, "wx") == text + 7);
  assert(strstr(text, "") == text && !strstr(text, "worlds") && strstr(text, "lo") == text + 3);
}
