// A logger opens its file again after a failed write.
// RUN: verify {} --rule posix-fd => TRUE
#include <fcntl.h>
#include <unistd.h>

int main(void) {
  char letter;
  int log = open("log", O_WRONLY | O_APPEND);
  while (log >= 0 && read(STDIN_FILENO, &letter, 1) == 1) {
    if (write(log, &letter, 1) == 1) continue;
    close(log);
    log = open("log", O_WRONLY | O_APPEND);
  }
  if (log >= 0) close(log);
  return 0;
}
