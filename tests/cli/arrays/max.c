// The maximum is an element of the array and bounds all the others.
// RUN: infer {} --entry find_max => TRUE
// RUN: infer {} --entry find_max --algorithm lfp => TRUE
// RUN: infer {} --entry find_max --algorithm gfp => TRUE
// RUN: infer {} --entry find_max --algorithm cfp => TRUE

/*@ requires n >= 1;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> a[k] <= \result;
    ensures \exists integer k; 0 <= k < n && a[k] == \result;
*/
int find_max(const int *a, int n)
{
    int best = a[0];
    for (int i = 1; i < n; i++) {
        if (a[i] > best)
            best = a[i];
    }
    return best;
}
