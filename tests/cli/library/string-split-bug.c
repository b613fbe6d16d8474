// strtok skips empty fields, and strsep does not.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>
#include <string.h>

int main(void) {
  char line[] = ",a,,bc", copy[] = "a,,b", *rest = copy;
  assert(strcmp(strtok(line, ","), "a") == 0 && strcmp(strtok(NULL, ","), "bc") == 0 && !strtok(NULL, ","));
  assert(*strsep(&rest, ",") == 'a' && *strsep(&rest, ",") == 'b');
}
