// Bubble sort with a fixed number of passes puts no new element into the array.
// RUN: infer {} --entry sort => TRUE
// RUN: infer {} --entry sort --algorithm lfp => TRUE
// RUN: infer {} --entry sort --algorithm gfp => TRUE
// RUN: infer {} --entry sort --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[k] == \old(a[m]);
*/
void sort(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        for (int j = 0; j < i; j++) {
            if (a[j] > a[j + 1]) {
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
    }
}
