// A precondition does not change what the program initialises.
// RUN: verify {} => TRUE
int cell = 5;
struct { int *pointer; } holder = {&cell};
//@ requires \valid(holder.pointer); ensures \result == 5;
int main(void) { return *holder.pointer ; }
