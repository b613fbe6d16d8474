// The ways to make a descriptor or a stream give a valid one or fail.
// RUN: verify {} => TRUE
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  const int file = creat("a", 0600), copy = dup(file);
  assert(copy == -1 || (file >= 0 && copy != file));
  assert(openat(AT_FDCWD, "a", O_RDONLY) >= -1 && lseek(file, 0, SEEK_END) >= -1 && fsync(-1) == -1);
  assert(fileno(stderr) == 2 && fdopen(-1, "r") == NULL);
  FILE* stream = tmpfile();
  if (stream != NULL) fclose(stream);
}
