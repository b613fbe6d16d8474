// Only the error ends this loop, and it does.
// RUN: verify {} --property unreach-call --engine bmc => FALSE(unreach-call)

extern void reach_error(void);

int main(void)
{
    int phase = 0;
    while (1) {
        phase = phase < 4 ? phase + 1 : 0;
        if (phase > 3)
            reach_error();
    }
}
