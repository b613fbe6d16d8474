// A precondition does not hide what the program initialises.
// RUN: verify {} => FALSE(assertions)
int cell = 5;
struct { int *pointer; } holder = {&cell};
//@ requires \valid(holder.pointer); ensures \result == 5;
int main(void) { return *holder.pointer + 1; }
