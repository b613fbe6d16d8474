// Nested loops fill a large matrix.
// RUN: verify {} --property unreach-call --engine skolem => TRUE
// RUN: verify {} --property unreach-call --engine mining => TRUE
// RUN: verify {} --property unreach-call => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

int cells[2000][3000];

int main(void)
{
    int value = __VERIFIER_nondet_int();
    for (int row = 0; row < 2000; row++)
        for (int column = 0; column <= 2999; column++)
            cells[row][column] = value;
    for (int row = 0; row < 2000; row++)
        for (int column = 0; column < 3000; column++)
            if (cells[row][column] != value)
                reach_error();
}
