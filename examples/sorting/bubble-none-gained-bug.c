// A swap that saves the index in place of the element puts that index into the array.
// RUN: verify {} --entry sort => FALSE(assertions)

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
                int t = j;
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
    }
}
