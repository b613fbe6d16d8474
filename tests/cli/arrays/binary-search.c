// Binary search of a sorted array finds the key whenever it is present.
// RUN: infer {} --entry search => TRUE
// RUN: infer {} --entry search --algorithm lfp => TRUE
// RUN: infer {} --entry search --algorithm gfp => TRUE
// RUN: infer {} --entry search --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    requires \forall integer p, q; 0 <= p < q < n ==> a[p] <= a[q];
    ensures -1 <= \result < n;
    ensures \result >= 0 ==> a[\result] == key;
    ensures \result == -1 ==> (\forall integer k; 0 <= k < n ==> a[k] != key);
*/
int search(const int *a, int n, int key)
{
    int lo = 0;
    int hi = n - 1;
    while (lo <= hi) {
        int mid = lo + (hi - lo) / 2;
        if (a[mid] == key)
            return mid;
        if (a[mid] < key)
            lo = mid + 1;
        else
            hi = mid - 1;
    }
    return -1;
}
