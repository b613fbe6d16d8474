// In German's directory protocol, with any number of clients, an exclusive line has no other copy.
// RUN: verify {} --property unreach-call --engine mining => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

enum { INVALID, SHARED, EXCLUSIVE };
enum { EMPTY, REQ_SHARED, REQ_EXCLUSIVE, GRANT_SHARED, GRANT_EXCLUSIVE, INVALIDATE, INVALIDATE_ACK };

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;

    /* Each client has a cache line and three channels of one message. */
    int cache[n], request[n], to_client[n], ack[n];
    /* The home node: its directory and the request it is serving. */
    int sharer[n], to_invalidate[n];
    int exclusive_granted = 0, command = EMPTY, client = 0;
    for (int j = 0; j < n; j++) {
        cache[j] = INVALID;
        request[j] = EMPTY;
        to_client[j] = EMPTY;
        ack[j] = EMPTY;
        sharer[j] = 0;
        to_invalidate[j] = 0;
    }

    /* The property is checked on two arbitrary clients. */
    int p = __VERIFIER_nondet_int();
    int q = __VERIFIER_nondet_int();
    if (p < 0 || p >= n || q < 0 || q >= n)
        return 0;

    while (1) {
        int i = __VERIFIER_nondet_int();
        if (i < 0 || i >= n)
            continue;
        switch (__VERIFIER_nondet_int()) {
        case 0: /* A client asks for a shared copy. */
            if (request[i] == EMPTY && cache[i] == INVALID)
                request[i] = REQ_SHARED;
            break;
        case 1: /* A client asks for an exclusive copy. */
            if (request[i] == EMPTY && cache[i] != EXCLUSIVE)
                request[i] = REQ_EXCLUSIVE;
            break;
        case 2: /* Home picks up a request. */
            if (command == EMPTY && request[i] != EMPTY) {
                command = request[i];
                client = i;
                request[i] = EMPTY;
                for (int j = 0; j < n; j++)
                    to_invalidate[j] = sharer[j];
            }
            break;
        case 3: /* Home recalls a copy that conflicts with the request. */
            if (to_client[i] == EMPTY && to_invalidate[i] &&
                (command == REQ_EXCLUSIVE || (command == REQ_SHARED && exclusive_granted))) {
                to_client[i] = INVALIDATE;
                to_invalidate[i] = 0;
            }
            break;
        case 4: /* A client gives up its copy. */
            if (to_client[i] == INVALIDATE && ack[i] == EMPTY) {
                to_client[i] = EMPTY;
                cache[i] = INVALID;
                ack[i] = INVALIDATE_ACK;
            }
            break;
        case 5: /* Home learns that a copy is gone. */
            if (command != EMPTY && ack[i] == INVALIDATE_ACK) {
                ack[i] = EMPTY;
                sharer[i] = 0;
                exclusive_granted = 0;
            }
            break;
        case 6: /* Home grants a shared copy. */
            if (command == REQ_SHARED && !exclusive_granted && to_client[client] == EMPTY) {
                to_client[client] = GRANT_SHARED;
                sharer[client] = 1;
                command = EMPTY;
            }
            break;
        case 7: /* Home grants an exclusive copy once no sharer is left. */
            if (command == REQ_EXCLUSIVE && !exclusive_granted && to_client[client] == EMPTY) {
                int j = 0;
                while (j < n && !sharer[j])
                    j++;
                if (j == n) {
                    to_client[client] = GRANT_EXCLUSIVE;
                    sharer[client] = 1;
                    exclusive_granted = 1;
                    command = EMPTY;
                }
            }
            break;
        case 8: /* A client receives a shared copy. */
            if (to_client[i] == GRANT_SHARED) {
                to_client[i] = EMPTY;
                cache[i] = SHARED;
            }
            break;
        case 9: /* A client receives an exclusive copy. */
            if (to_client[i] == GRANT_EXCLUSIVE) {
                to_client[i] = EMPTY;
                cache[i] = EXCLUSIVE;
            }
            break;
        }
        if (p != q && cache[p] == EXCLUSIVE && cache[q] != INVALID)
            reach_error();
    }
}
