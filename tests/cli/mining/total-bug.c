// The sum leaves out the first cell.
// RUN: verify {} --property unreach-call --engine mining => FALSE(unreach-call)

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;
    int a[n];
    for (int i = 0; i < n; i++)
        a[i] = 2;
    long total = 0;
    for (int k = 1; k < n; k++)
        total += a[k];
    if (total != 2L * n)
        reach_error();
}
