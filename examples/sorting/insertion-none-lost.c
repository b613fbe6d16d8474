// Insertion sort loses no element of the array.
// RUN: infer {} --entry sort => TRUE
// RUN: infer {} --entry sort --algorithm lfp => TRUE
// RUN: infer {} --entry sort --algorithm gfp => TRUE
// RUN: infer {} --entry sort --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[m] == \old(a[k]);
*/
void sort(int *a, int n)
{
    for (int i = 1; i < n; i++) {
        int key = a[i];
        int j = i;
        while (j > 0 && a[j - 1] > key) {
            a[j] = a[j - 1];
            j--;
        }
        a[j] = key;
    }
}
