// An argument may be anything that its precondition allows.
// RUN: verify {} --entry null_on_request => FALSE(assertions)
// RUN: verify {} --entry odd_address => FALSE(assertions)
// RUN: verify {} --entry odd_in_union => FALSE(assertions)
// RUN: verify {} --entry writable => FALSE(assertions)
//@ requires empty ==> p == \null; ensures !empty;
void null_on_request(int *p, int empty) {}

//@ requires \valid(p); ensures \result == 0;
int odd_address(char *p) { return (unsigned long)p % 2; }

//@ requires \valid_read(p); ensures !\valid(p);
void writable(int *p) {}

//@ requires \valid(p); ensures \result == 0;
int odd_in_union(char *p) {
  union {
    char *pointer;
    unsigned long bits;
  } both = {p};
  return both.bits % 2;
}
