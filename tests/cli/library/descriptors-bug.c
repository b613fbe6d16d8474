// tmpfile may fail.
// RUN: verify {} => FALSE(valid-deref)
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  const int file = creat("a", 0600), copy = dup(file);
  assert(copy == -1 || (file >= 0 && copy != file));
  assert(openat(AT_FDCWD, "a", O_RDONLY) >= -1 && fsync(-1) == -1);
  assert(fileno(stderr) == 2 && fdopen(-1, "r") == NULL);
  FILE* stream = tmpfile();
  fclose(stream);
}
