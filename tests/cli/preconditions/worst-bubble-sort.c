// The inputs on which plain bubble sort compares every unsorted pair of neighbours in every pass.
// WEAKEST: \true

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
*/
void sort(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        int comparisons = 0;
        for (int j = 0; j < i; j++) {
            comparisons++;
            if (a[j] > a[j + 1]) {
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
        //@ assert comparisons == i;
    }
}
