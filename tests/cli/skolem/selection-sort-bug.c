// Selection sort that compares with a[i], not the least so far, leaves disorder.
// RUN: verify {} --entry sort --property assertions --engine skolem => UNKNOWN

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n-1 ==> a[k] <= a[k+1];
*/
void sort(int *a, int n)
{
    for (int i = 0; i < n - 1; i++) {
        int min = i;
        for (int j = i + 1; j < n; j++) {
            if (a[j] < a[i])
                min = j;
        }
        if (min != i) {
            int t = a[i];
            a[i] = a[min];
            a[min] = t;
        }
    }
}
