// One loop marks the even cells and another the odd ones.
// RUN: verify {} --property unreach-call --engine skolem => TRUE
// RUN: verify {} --property unreach-call --engine mining => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int marks[100000];

int main(void)
{
    for (int i = 0; i < 100000; i += 2)
        marks[i] = 1;
    for (int i = 1; i < 100000; i += 2)
        marks[i] = 2;
    for (int i = 0; i < 100000; i++)
        if (marks[i] < 1)
            reach_error();
}
