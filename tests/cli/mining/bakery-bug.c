// A Bakery in which one process counts on from its own ticket breaks mutual exclusion.
// RUN: verify {} --property unreach-call --engine mining => FALSE(unreach-call)

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

#define TICKET_MAX 2147483647

enum { IDLE, WAITING, CRITICAL };

int main(void)
{
    int pc1 = IDLE, pc2 = IDLE;
    int ticket1 = 0, ticket2 = 0;

    while (1) {
        switch (__VERIFIER_nondet_int()) {
        case 0:
            if (pc1 == IDLE && ticket2 < TICKET_MAX) {
                ticket1 = ticket1 + 1;
                pc1 = WAITING;
            }
            break;
        case 1:
            if (pc1 == WAITING && (ticket2 == 0 || ticket1 <= ticket2))
                pc1 = CRITICAL;
            break;
        case 2:
            if (pc1 == CRITICAL) {
                ticket1 = 0;
                pc1 = IDLE;
            }
            break;
        case 3:
            if (pc2 == IDLE && ticket1 < TICKET_MAX) {
                ticket2 = ticket1 + 1;
                pc2 = WAITING;
            }
            break;
        case 4:
            if (pc2 == WAITING && (ticket1 == 0 || ticket2 < ticket1))
                pc2 = CRITICAL;
            break;
        case 5:
            if (pc2 == CRITICAL) {
                ticket2 = 0;
                pc2 = IDLE;
            }
            break;
        }
        if (pc1 == CRITICAL && pc2 == CRITICAL)
            reach_error();
    }
}
