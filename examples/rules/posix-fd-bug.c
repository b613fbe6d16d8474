// A logger that cannot open its file again keeps the old descriptor.
// RUN: verify {} --rule posix-fd => FALSE(rule)
// CHECK: a descriptor is
#include <fcntl.h>
#include <unistd.h>

int main(void) {
  char letter;
  int log = open("log", O_WRONLY | O_APPEND);
  while (log >= 0 && read(STDIN_FILENO, &letter, 1) == 1) {
    if (write(log, &letter, 1) == 1) continue;
    close(log);
    const int fresh = open("log", O_WRONLY | O_APPEND);
    if (fresh >= 0) log = fresh;
  }
  if (log >= 0) close(log);
  return 0;
}
