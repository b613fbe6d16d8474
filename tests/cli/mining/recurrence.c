// Each cell is 3 more than the one before, so none is below its index.
// RUN: verify {} --property unreach-call --engine mining => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

long steps[100000];

int main(void)
{
    steps[0] = 1;
    for (int i = 1; i < 100000; i++)
        steps[i] = steps[i - 1] + 3;
    for (int i = 0; i < 100000; i++)
        if (steps[i] <= i)
            reach_error();
}
