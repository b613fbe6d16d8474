// RUN: verify {} => TRUE
// A string literal is read-only.
int main(void) {
  char text[] = "abc";
  char* p = text;
  p[1] = 'x';
  return p[0];
}
