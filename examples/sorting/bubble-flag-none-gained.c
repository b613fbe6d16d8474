// Bubble sort that stops after a pass without swaps puts no new element into the array.
// RUN: infer {} --entry sort => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[k] == \old(a[m]);
*/
void sort(int *a, int n)
{
    int swapped = 1;
    while (swapped) {
        swapped = 0;
        for (int j = 0; j < n - 1; j++) {
            if (a[j] > a[j + 1]) {
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
                swapped = 1;
            }
        }
    }
}
