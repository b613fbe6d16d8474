// Copying makes the destination equal to the source, which is unchanged.
// RUN: infer {} --entry copy => TRUE
// RUN: infer {} --entry copy --algorithm lfp => TRUE
// RUN: infer {} --entry copy --algorithm gfp => TRUE
// RUN: infer {} --entry copy --algorithm cfp => TRUE

/*@ requires n >= 0;
    requires \valid(dst + (0 .. n-1));
    requires \valid(src + (0 .. n-1));
    requires \separated(dst + (0 .. n-1), src + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> dst[k] == \old(src[k]);
    ensures \forall integer k; 0 <= k < n ==> src[k] == \old(src[k]);
*/
void copy(int *dst, int *src, int n)
{
    for (int i = 0; i < n; i++)
        dst[i] = src[i];
}
