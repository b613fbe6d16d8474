// A merge that forgets the rest of the right half copies stale cells of the buffer into the array.
// RUN: verify {} --entry sort => FALSE(assertions)

/*@ requires 0 <= lo <= mid <= hi;
    requires \valid(a + (lo .. hi-1));
    requires \valid(tmp + (lo .. hi-1));
    requires \separated(a + (lo .. hi-1), tmp + (lo .. hi-1));
    assigns a[lo .. hi-1], tmp[lo .. hi-1];
    ensures \forall integer k; lo <= k < hi ==>
              \exists integer m; lo <= m < hi && a[k] == \old(a[m]);
*/
void merge(int *a, int *tmp, int lo, int mid, int hi)
{
    int i = lo;
    int j = mid;
    int out = lo;
    while (i < mid && j < hi) {
        if (a[i] <= a[j])
            tmp[out++] = a[i++];
        else
            tmp[out++] = a[j++];
    }
    while (i < mid)
        tmp[out++] = a[i++];
    for (int c = lo; c < hi; c++)
        a[c] = tmp[c];
}

/*@ requires 0 <= lo <= hi;
    requires \valid(a + (lo .. hi-1));
    requires \valid(tmp + (lo .. hi-1));
    requires \separated(a + (lo .. hi-1), tmp + (lo .. hi-1));
    assigns a[lo .. hi-1], tmp[lo .. hi-1];
    ensures \forall integer k; lo <= k < hi ==>
              \exists integer m; lo <= m < hi && a[k] == \old(a[m]);
*/
void sort_range(int *a, int *tmp, int lo, int hi)
{
    if (hi - lo < 2)
        return;
    int mid = lo + (hi - lo) / 2;
    sort_range(a, tmp, lo, mid);
    sort_range(a, tmp, mid, hi);
    merge(a, tmp, lo, mid, hi);
}

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    requires \valid(tmp + (0 .. n-1));
    requires \separated(a + (0 .. n-1), tmp + (0 .. n-1));
    assigns a[0 .. n-1], tmp[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[k] == \old(a[m]);
*/
void sort(int *a, int *tmp, int n)
{
    sort_range(a, tmp, 0, n);
}
