// Only the error ends this loop, so the slice has to keep it.
// RUN: verify {} --property unreach-call --engine interval => TRUE
// CHECK: phase <= 3

extern void reach_error(void);

int main(void)
{
    int phase = 0;
    while (1) {
        phase = phase < 3 ? phase + 1 : 0;
        if (phase > 3)
            reach_error();
    }
}
