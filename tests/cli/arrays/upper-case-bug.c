// The letter z stays as it is.
// RUN: infer {} --entry f => FALSE(assertions)

/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures \forall integer k; 0 <= k < n ==> !(97 <= a[k] <= 122); */
void f(char *a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] >= 'a' && a[i] < 'z') a[i] -= 32;
}
