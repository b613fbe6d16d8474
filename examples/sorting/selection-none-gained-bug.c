// Swapping a cell with itself by exclusive or puts a zero into the array.
// RUN: verify {} --entry sort => FALSE(assertions)

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==>
              \exists integer m; 0 <= m < n && a[k] == \old(a[m]);
*/
void sort(int *a, int n)
{
    for (int i = 0; i < n - 1; i++) {
        int min = i;
        for (int j = i + 1; j < n; j++) {
            if (a[j] < a[min])
                min = j;
        }
        a[i] ^= a[min];
        a[min] ^= a[i];
        a[i] ^= a[min];
    }
}
