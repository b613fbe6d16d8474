// RUN: verify {} => TRUE
int limit = 1;

int main(void) {
  *(int*)&limit = 2;
}
