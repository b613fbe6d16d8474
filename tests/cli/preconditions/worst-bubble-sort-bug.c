// Unlike its comparisons, the swaps of plain bubble sort depend on the input.
// RUN: verify {} --entry sort => FALSE(assertions)

/*@ requires n >= 0;
    requires \valid(a + (0 .. n-1));
*/
void sort(int *a, int n)
{
    for (int i = n - 1; i > 0; i--) {
        int swaps = 0;
        for (int j = 0; j < i; j++) {
            if (a[j] > a[j + 1]) {
                swaps++;
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
        //@ assert swaps == i;
    }
}
