// The copy starts one cell too late.
// RUN: verify {} --property unreach-call --engine skolem => UNKNOWN
// RUN: verify {} --property unreach-call --engine mining => FALSE(unreach-call)

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

static void fill(int *cells, int count, int value)
{
    for (int i = 0; i < count; i++)
        cells[i] = value;
}

static void copy(int *to, const int *from, int count)
{
    for (int i = 1; i < count; i += 1)
        to[i] = from[i];
}

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;
    int a[n], b[n];
    fill(a, n, 7);
    copy(b, a, n);
    for (int i = 0; i < n; i++)
        if (b[i] != 7)
            reach_error();
}
