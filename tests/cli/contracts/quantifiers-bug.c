// Quantifiers under any Boolean structure fail.
// RUN: verify {} --entry ordered => FALSE(assertions)
// RUN: verify {} --entry has_seven => FALSE(assertions)
// RUN: verify {} --entry rotate => FALSE(assertions)
// RUN: verify {} --entry as_term => FALSE(assertions)
// RUN: verify {} --entry earlier => FALSE(assertions)
/*@ requires \valid(a + (0 .. 3));
    requires \forall integer p, q; 0 <= p < q < 4 ==> a[p] <= a[q];
    ensures a[0] + 3 <= a[3]; */
void ordered(int *a) {}

/*@ requires 0 <= n <= 3 && \valid_read(a + (0 .. n - 1));
    ensures \result <==> \exists int k; 0 <= k < n && a[k] == 7; */
int has_seven(const int *a, int n) {
  for (int i = 1; i < n; i++)
    if (a[i] == 7) return 1;
  return 0;
}

/*@ requires \valid(a + (0 .. 2));
    ensures \forall integer k; 0 <= k < 3 ==> \exists integer m; 0 <= m < 3 && a[m] == \old(a[k]); */
void rotate(int *a) {
  int first = a[0];
  a[0] = a[1], a[1] = a[2], a[2] = a[0];
}

/*@ requires \exists integer k; 0 <= k < 10 && x == 2 * k;
    ensures \result == ((\forall unsigned char c; c != x) ? 1 : 0) + 5; */
int as_term(int x) { return x == 18 + 5; }

//@ requires \valid(a + (0 .. 1)) && 0 <= i < 2;
void earlier(int *a, int i) {
  int j = i, before = a[j];
  a[j] = 0;
  //@ assert \at(a[\at(j, Here)], Pre) == 0;
}
