// RUN: verify {} => TRUE
// A function returns the address of its variable.
static int* identity(int* p) { return p; }

static int* counter(void) {
  static int count = 0;
  return identity(&count);
}

int main(void) { return *counter(); }
