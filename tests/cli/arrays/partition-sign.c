// Partitioning by sign puts the negative elements before all the others.
// RUN: infer {} --entry partition_sign => TRUE
// RUN: infer {} --entry partition_sign --algorithm lfp => TRUE
// RUN: infer {} --entry partition_sign --algorithm gfp => TRUE
// RUN: infer {} --entry partition_sign --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
    ensures 0 <= \result <= n;
    ensures \forall integer k; 0 <= k < \result ==> a[k] < 0;
    ensures \forall integer k; \result <= k < n ==> a[k] >= 0;
*/
int partition_sign(int *a, int n)
{
    int left = 0;
    int right = n;
    while (left < right) {
        if (a[left] < 0) {
            left++;
        } else {
            right--;
            int t = a[left];
            a[left] = a[right];
            a[right] = t;
        }
    }
    return left;
}
