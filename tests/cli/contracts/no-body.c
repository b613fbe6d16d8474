// The contract of a function without a body is assumed.
// RUN: verify {} --entry uses_postcondition => TRUE
// RUN: verify {} --entry keeps_precondition => TRUE
int state, spare;

/*@ requires n >= 0 && \valid(a + (0 .. n - 1));
    assigns a[0 .. n - 1], state;
    ensures \forall integer k; 0 <= k < n ==> a[k] == \old(state);
    ensures 0 <= \result <= n; */
int fetch(int *a, int n);

void uses_postcondition(void) {
  int a[3] = {0, 0, 9};
  state = 4, spare = 5;
  int count = fetch(a, 2);
  //@ assert count <= 2 && a[1] == 4 && a[2] == 9 && spare == 5;
}

void keeps_precondition(void) {
  int a[3];
  int (*function)(int *, int) = fetch;
  function(a, 3);
}
