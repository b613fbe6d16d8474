// A loop that calls its own function breaks its frame.
// RUN: verify {} --entry visit => FALSE(assertions)
//@ requires 0 <= depth <= 1;
void visit(int depth) {
  int marks[2] = {0, 0};
  //@ loop assigns i, marks[0];
  for (int i = 0; i < depth; i++) {
    visit(depth - 1);
    marks[1] = 1;
  }
}
