// The inputs on which merging moves every element.
// WEAKEST: \true

/*@ requires n >= 0 && m >= 0 && n + m <= 2147483647;
    requires \valid(a + (0 .. n-1));
    requires \valid(b + (0 .. m-1));
    requires \valid(out + (0 .. n+m-1));
    requires \separated(out + (0 .. n+m-1), a + (0 .. n-1));
    requires \separated(out + (0 .. n+m-1), b + (0 .. m-1));
*/
void merge(const int *a, int n, const int *b, int m, int *out)
{
    int i = 0;
    int j = 0;
    int moves = 0;
    while (i < n && j < m) {
        if (a[i] <= b[j])
            out[moves++] = a[i++];
        else
            out[moves++] = b[j++];
    }
    while (i < n)
        out[moves++] = a[i++];
    while (j < m)
        out[moves++] = b[j++];
    //@ assert moves == n + m;
}
