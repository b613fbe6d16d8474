// Selection sort leaves the array in non-decreasing order.
// RUN: infer {} --entry sort => TRUE
// RUN: infer {} --entry sort --algorithm lfp => TRUE
// RUN: infer {} --entry sort --algorithm gfp => TRUE
// RUN: infer {} --entry sort --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n-1 ==> a[k] <= a[k+1];
*/
void sort(int *a, int n)
{
    for (int i = 0; i < n - 1; i++) {
        int min = i;
        for (int j = i + 1; j < n; j++) {
            if (a[j] < a[min])
                min = j;
        }
        if (min != i) {
            int t = a[i];
            a[i] = a[min];
            a[min] = t;
        }
    }
}
