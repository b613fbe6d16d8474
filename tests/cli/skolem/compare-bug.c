// A comparison that overwrites its flag reports only on the last pair.
// RUN: verify {} --entry equal --property assertions --engine skolem => UNKNOWN

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    requires \valid(b + (0 .. n-1));
    ensures \result == 0 || \result == 1;
    ensures \result == 1 <==> (\forall integer k; 0 <= k < n ==> a[k] == b[k]);
*/
int equal(const int *a, const int *b, int n)
{
    int same = 1;
    for (int i = 0; i < n; i++) {
        same = a[i] == b[i];
    }
    return same;
}
