// The first cell is not counted.
// RUN: infer {} --entry f => FALSE(assertions)

/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures 0 <= \result <= n;
 ensures \result == 0 ==> \forall integer k; 0 <= k < n ==> a[k] != v;
 ensures \result == n ==> \forall integer k; 0 <= k < n ==> a[k] == v; */
int f(const int *a, int n, int v) {
  int c = 0;
  for (int i = 1; i < n; i++) if (a[i] == v) c++;
  return c;
}
