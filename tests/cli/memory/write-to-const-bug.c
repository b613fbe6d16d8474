// RUN: verify {} => FALSE(valid-deref)
// CHECK: write to 'limit', which is const
// RUN: verify {} --property assertions => TRUE
// CHECK: every memory access is valid
const int limit = 1;

int main(void) {
  *(int*)&limit = 2;
}
