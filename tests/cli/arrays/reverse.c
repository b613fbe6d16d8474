// Reversing in place moves every element to its mirror position.
// RUN: infer {} --entry reverse => TRUE
// RUN: infer {} --entry reverse --algorithm lfp => TRUE
// RUN: infer {} --entry reverse --algorithm gfp => TRUE
// RUN: infer {} --entry reverse --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[n-1-k]);
*/
void reverse(int *a, int n)
{
    for (int i = 0, j = n - 1; i < j; i++, j--) {
        int t = a[i];
        a[i] = a[j];
        a[j] = t;
    }
}
