// Quick sort loses no element of the array.
// RUN: infer {} --entry sort => TRUE
// RUN: infer {} --entry sort --algorithm lfp => TRUE
// RUN: infer {} --entry sort --algorithm gfp => TRUE
// RUN: infer {} --entry sort --algorithm cfp => TRUE

/*@ requires 0 <= lo < hi;
    requires \valid(a + (lo .. hi-1));
    assigns a[lo .. hi-1];
    ensures lo <= \result < hi;
    ensures \forall integer k; lo <= k < hi ==>
              \exists integer m; lo <= m < hi && a[m] == \old(a[k]);
*/
int partition(int *a, int lo, int hi)
{
    int pivot = a[hi - 1];
    int i = lo;
    for (int j = lo; j < hi - 1; j++) {
        if (a[j] <= pivot) {
            int t = a[i];
            a[i] = a[j];
            a[j] = t;
            i++;
        }
    }
    a[hi - 1] = a[i];
    a[i] = pivot;
    return i;
}

/*@ requires 0 <= lo <= hi;
    requires \valid(a + (lo .. hi-1));
    assigns a[lo .. hi-1];
    ensures \forall integer k; lo <= k < hi ==>
              \exists integer m; lo <= m < hi && a[m] == \old(a[k]);
*/
void sort_range(int *a, int lo, int hi)
{
    if (hi - lo < 2)
        return;
    int p = partition(a, lo, hi);
    sort_range(a, lo, p);
    sort_range(a, p + 1, hi);
}

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[m] == \old(a[k]);
*/
void sort(int *a, int n)
{
    sort_range(a, 0, n);
}
