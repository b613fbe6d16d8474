// A swap by exclusive or that lacks its last step leaves a mix of two elements in the array.
// RUN: verify {} --entry sort => FALSE(assertions)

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
                a[j] ^= a[j + 1];
                a[j + 1] ^= a[j];
                swapped = 1;
            }
        }
    }
}
