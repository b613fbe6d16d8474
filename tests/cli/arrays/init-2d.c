// Nested loops clear every cell of a matrix stored row by row.
// RUN: infer {} --entry clear => TRUE
// RUN: infer {} --entry clear --algorithm lfp => TRUE
// RUN: infer {} --entry clear --algorithm gfp => TRUE
// RUN: infer {} --entry clear --algorithm cfp => TRUE

/*@ requires rows >= 0 && cols >= 0;
    requires rows * cols <= 2147483647;
    requires \valid(a + (0 .. rows*cols-1));
    ensures \forall integer k; 0 <= k < rows*cols ==> a[k] == 0;
*/
void clear(int *a, int rows, int cols)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++)
            a[i * cols + j] = 0;
    }
}
