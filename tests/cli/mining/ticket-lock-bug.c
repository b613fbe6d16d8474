// A ticket lock in which one thread does not advance the counter hands out a ticket twice.
// RUN: verify {} --property unreach-call --engine mining => FALSE(unreach-call)

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

#define TICKET_MAX 2147483647

enum { IDLE, WAITING, CRITICAL };

int main(void)
{
    int next = 0, serving = 0;
    int pc1 = IDLE, pc2 = IDLE, pc3 = IDLE;
    int ticket1 = 0, ticket2 = 0, ticket3 = 0;

    while (1) {
        switch (__VERIFIER_nondet_int()) {
        case 0:
            if (pc1 == IDLE && next < TICKET_MAX) {
                ticket1 = next++;
                pc1 = WAITING;
            }
            break;
        case 1:
            if (pc1 == WAITING && ticket1 == serving)
                pc1 = CRITICAL;
            break;
        case 2:
            if (pc1 == CRITICAL) {
                serving++;
                pc1 = IDLE;
            }
            break;
        case 3:
            if (pc2 == IDLE && next < TICKET_MAX) {
                ticket2 = next++;
                pc2 = WAITING;
            }
            break;
        case 4:
            if (pc2 == WAITING && ticket2 == serving)
                pc2 = CRITICAL;
            break;
        case 5:
            if (pc2 == CRITICAL) {
                serving++;
                pc2 = IDLE;
            }
            break;
        case 6:
            if (pc3 == IDLE && next < TICKET_MAX) {
                ticket3 = next;
                pc3 = WAITING;
            }
            break;
        case 7:
            if (pc3 == WAITING && ticket3 == serving)
                pc3 = CRITICAL;
            break;
        case 8:
            if (pc3 == CRITICAL) {
                serving++;
                pc3 = IDLE;
            }
            break;
        }
        if (pc1 == CRITICAL && (pc2 == CRITICAL || pc3 == CRITICAL))
            reach_error();
        if (pc2 == CRITICAL && pc3 == CRITICAL)
            reach_error();
    }
}
