// RUN: verify {} => TRUE
// CHECK: do not overlap
// CHECK: no access runs from an array inside a struct
// CHECK: no write changes a const member
// Undefined behaviour inside one object is not reported, but the verdict names it.
#include <string.h>

struct account {
  char name[4];
  int is_admin;
};

int main(void) {
  const int fixed = 1;
  *(int*)&fixed = 2;
  struct account user = {0};
  for (int i = 0; i <= 4; i++) user.name[i] = 1;
  memcpy((char*)&user + 1, &user, 4);
}
