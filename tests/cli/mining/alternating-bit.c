// The alternating bit protocol delivers each message once, in order, over lossy channels.
// RUN: verify {} --property unreach-call --engine mining => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

#define COUNT_MAX 2147483647

int main(void)
{
    /* Sender: the message in hand and its number. */
    int busy = 0, send_bit = 0, payload = 0, sent = 0;
    /* Receiver. */
    int expect_bit = 0, delivered = 0;
    /* Each channel holds one packet. */
    int msg_full = 0, msg_bit = 0, msg_data = 0;
    int ack_full = 0, ack_bit = 0;

    while (1) {
        switch (__VERIFIER_nondet_int()) {
        case 0: /* The sender takes a new message. */
            if (!busy && sent < COUNT_MAX) {
                payload = __VERIFIER_nondet_int();
                sent++;
                busy = 1;
            }
            break;
        case 1: /* It sends the message, or sends it again. */
            if (busy && !msg_full) {
                msg_full = 1;
                msg_bit = send_bit;
                msg_data = payload;
            }
            break;
        case 2: /* The receiver reads a packet. */
            if (msg_full) {
                msg_full = 0;
                if (msg_bit == expect_bit) {
                    if (msg_data != payload || delivered != sent - 1)
                        reach_error();
                    delivered++;
                    expect_bit = !expect_bit;
                }
            }
            break;
        case 3: /* It acknowledges the last bit it accepted. */
            if (!ack_full) {
                ack_full = 1;
                ack_bit = !expect_bit;
            }
            break;
        case 4: /* The sender reads an acknowledgement. */
            if (ack_full) {
                ack_full = 0;
                if (busy && ack_bit == send_bit) {
                    busy = 0;
                    send_bit = !send_bit;
                }
            }
            break;
        case 5: /* A message is lost. */
            msg_full = 0;
            break;
        case 6: /* An acknowledgement is lost. */
            ack_full = 0;
            break;
        }
        if (!busy && delivered != sent)
            reach_error();
    }
}
