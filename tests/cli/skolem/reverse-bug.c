// A reversal that stops early leaves the middle pair of an even length unswapped.
// RUN: verify {} --entry reverse --property assertions --engine skolem => UNKNOWN
// RUN: verify {} --entry reverse --property assertions --engine mining => UNKNOWN

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[n-1-k]);
*/
void reverse(int *a, int n)
{
    for (int i = 0, j = n - 1; i < j - 1; i++, j--) {
        int t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
}
