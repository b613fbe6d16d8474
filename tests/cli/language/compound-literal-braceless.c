// A statement that is no selection and no loop is no block either.
// RUN: verify {} => TRUE
int main(void) {
  int *p;
  p = &(int){1};
  for (int i = 0; i < 2; i++) *p += *&(int){i};
  return *p;
}
