// A count that stays at 0, or keeps up with the index, speaks of all cells.
// RUN: infer {} --entry f --algorithm lfp => TRUE

/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures 0 <= \result <= n;
 ensures \result == 0 ==> \forall integer k; 0 <= k < n ==> a[k] != v;
 ensures \result == n ==> \forall integer k; 0 <= k < n ==> a[k] == v; */
int f(const int *a, int n, int v) {
  int c = 0;
  for (int i = 0; i < n; i++) if (a[i] == v) c++;
  return c;
}
