// The odd cells are cleared instead.
// RUN: infer {} --entry f => FALSE(assertions)

/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures \forall integer k; 0 <= k < n && k % 2 == 0 ==> a[k] == 0; */
void f(int *a, int n) { for (long i = 1; i < n; i += 2) a[i] = 0; }
