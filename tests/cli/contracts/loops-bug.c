// Loop annotations are broken.
// RUN: verify {} --entry shadowed => FALSE(assertions)
// CHECK: `loop invariant 0 <= i <= 3` does not hold
// RUN: verify {} --entry on_entry => FALSE(assertions)
// RUN: verify {} --entry frame => FALSE(assertions)
// CHECK: does not list all that the loop changes
// RUN: verify {} --entry frame_of_locals => FALSE(assertions)
// RUN: verify {} --entry decreasing => FALSE(assertions)
// CHECK: `loop variant 3 - i` does not decrease
// RUN: verify {} --entry bounded => FALSE(assertions)
// CHECK: is negative, and the loop goes on
int total, table[20];

void shadowed(void) {
  int i = 100;
  /*@ assert i == 100;
      loop invariant 0 <= i <= 3; */
  for (int i = 0; i < 4; i++) {
    int j = i;
    {
      int i = -1;
      //@ assert i < j;
    }
  }
}

void on_entry(void) {
  int i = 0;
  //@ loop invariant i > 0;
  do i++;
  while (i < 3);
}

void frame(void) {
  int kept = 1, i = 0;
  //@ loop assigns i, total, table[0 .. i - 1];
  while (i < 3) {
    int inner[2] = {i, kept};
    total = inner[0];
    table[i + 1] = 1;
    i++;
  }
}

void frame_of_locals(void) {
  int kept = 1;
  //@ loop assigns i;
  for (int i = 0; i < 3; i++) kept = i;
}

void decreasing(void) {
  int i = 0, stalls = 1;
  //@ loop variant 3 - i;
  while (i < 3) {
    if (stalls-- > 0) continue;
    i++;
  }
}

void bounded(void) {
  int n[1] = {1}, i = 0;
  //@ loop variant n[0];
  do n[0]--;
  while (++i < 4);
}
