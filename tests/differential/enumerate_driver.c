// Runs program.c on every sequence of inputs, and prints what can happen: each value of its probe, "overflow" and
// "division". An overflow must trap.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

#define PROBE printf("%lld\n", WATCHED)
#define main program_main
#include "program.c"
#undef main

// An odometer: the choices of this run, and the number of alternatives to each.
static int choices[64], alternatives[64], used, known;
static sigjmp_buf run_ended;

static int choose(int count) {
  if (used == known) {
    choices[known] = 0;
    alternatives[known++] = count;
  }
  return choices[used++];
}

static int advance(void) {
  while (known > 0 && ++choices[known - 1] == alternatives[known - 1]) known--;
  return known > 0;
}

_Bool __VERIFIER_nondet_bool(void) { return choose(2); }
char __VERIFIER_nondet_char(void) { return (char)(choose(256) - 128); }

void __VERIFIER_assume(int condition) {
  if (!condition) siglongjmp(run_ended, 1);
}

static void on_trap(int signal) {
  puts(signal == SIGFPE ? "division" : "overflow");
  siglongjmp(run_ended, 1);
}

int main(void) {
  const struct sigaction action = {.sa_handler = on_trap, .sa_flags = SA_NODEFER};
  sigaction(SIGILL, &action, NULL);
  sigaction(SIGFPE, &action, NULL);
  do {
    used = 0;
    RESET
    if (sigsetjmp(run_ended, 0) == 0) program_main();
  } while (advance());
  return 0;
}
