// The search walks past the value.
// RUN: infer {} --entry f => FALSE(assertions)

/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures 0 <= \result <= n; ensures \forall integer k; 0 <= k < \result ==> a[k] != v; */
int f(const int *a, int n, int v) {
  const int *p = a, *end = a + n;
  while (p != end && *p >= v) ++p;
  return p - a;
}
