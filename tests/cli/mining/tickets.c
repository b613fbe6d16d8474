// A ticket lock gives mutual exclusion to any number of threads.
// RUN: verify {} --property unreach-call --engine mining => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);
extern void __VERIFIER_assume(int);

enum { IDLE, WAITING, CRITICAL };

int main(void)
{
    int n = __VERIFIER_nondet_int();
    __VERIFIER_assume(n > 0);
    int state[n], ticket[n];
    int next = 0, serving = 0;
    for (int j = 0; j < n; j++)
        state[j] = IDLE;
    while (1) {
        int i = __VERIFIER_nondet_int(), other = __VERIFIER_nondet_int();
        __VERIFIER_assume(0 <= i && i < n && 0 <= other && other < n);
        if (state[i] == IDLE) {
            ticket[i] = next++;
            state[i] = WAITING;
        } else if (state[i] == CRITICAL) {
            serving++;
            state[i] = IDLE;
        } else if (ticket[i] <= serving) {
            state[i] = CRITICAL;
        }
        if (i != other && state[i] == CRITICAL && state[other] == CRITICAL)
            reach_error();
    }
}
