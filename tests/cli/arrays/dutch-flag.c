// Only a helper without a contract uses some of the indices.
// RUN: infer {} --entry f --algorithm lfp => TRUE

static void swap(int *a, int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; }
/*@ requires n >= 0 && \valid(a + (0 .. n-1)); requires \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 2; ensures \forall integer p, q; 0 <= p < q < n ==> a[p] <= a[q]; */
void f(int *a, int n) {
  int lo = 0, mid = 0, hi = n;
  while (mid < hi) {
    if (a[mid] == 0) swap(a, lo++, mid++);
    else if (a[mid] == 1) mid++;
    else swap(a, mid, --hi);
  }
}
