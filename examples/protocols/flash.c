// A directory-based cache protocol in the style of Stanford FLASH, for one line and any number of nodes.
// The home node never blocks: it refuses requests while one is pending, and forwards a request for a dirty
// line to its owner, who answers the requester directly. Messages overtake one another freely.
#include <string.h>

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

enum { INVALID, SHARED, EXCLUSIVE };
/* A node's request, and what becomes of it. */
enum { IDLE, GET, GETX, FORWARDED_GET, FORWARDED_GETX, HELD, PUT, PUTX, NAK };
/* What the owner tells home about a forwarded request. */
enum { NO_REPLY, SHARING_WRITE_BACK, TRANSFER, REFUSAL };
enum { QUIET, INVALIDATE, ACKNOWLEDGE };

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;

    int cache[n];
    /* The directory. The head pointer names the owner of a dirty line. */
    int dirty = 0, pending = 0, collecting = 0, head = 0, requester = 0;
    int sharer[n];
    /* The network. */
    int message[n], invalidation[n];
    int reply = NO_REPLY, write_back = 0;
    memset(cache, 0, sizeof cache);
    memset(sharer, 0, sizeof sharer);
    memset(message, 0, sizeof message);
    memset(invalidation, 0, sizeof invalidation);

    while (1) {
        int i = __VERIFIER_nondet_int();
        if (i < 0 || i >= n)
            continue;
        switch (__VERIFIER_nondet_int()) {
        case 0: /* A node asks to read. */
            if (message[i] == IDLE && cache[i] == INVALID)
                message[i] = GET;
            break;
        case 1: /* A node asks to write. */
            if (message[i] == IDLE && cache[i] != EXCLUSIVE)
                message[i] = GETX;
            break;
        case 2: /* Home receives a request. */
            if (message[i] != GET && message[i] != GETX)
                break;
            if (pending) {
                message[i] = NAK;
            } else if (dirty) {
                pending = 1;
                requester = i;
                message[i] = message[i] == GET ? FORWARDED_GET : FORWARDED_GETX;
            } else if (message[i] == GET) {
                sharer[i] = 1;
                message[i] = PUT;
            } else { /* Each sharer is sent an invalidation. */
                pending = collecting = 1;
                head = i;
                message[i] = HELD;
                memcpy(invalidation, sharer, sizeof sharer);
            }
            break;
        case 3: /* A node receives an invalidation. */
            if (invalidation[i] == INVALIDATE) {
                cache[i] = INVALID;
#ifndef KEEPS_OVERTAKEN_COPY
                if (message[i] == PUT) /* The copy that is still on its way is stale. */
                    message[i] = NAK;
#endif
                invalidation[i] = ACKNOWLEDGE;
            }
            break;
        case 4: /* Home receives an acknowledgement. */
            if (invalidation[i] == ACKNOWLEDGE) {
                invalidation[i] = QUIET;
                sharer[i] = 0;
            }
            break;
        case 5: /* Home grants the write once no sharer is left. */
            if (collecting) {
                int j = 0;
                while (j < n && !sharer[j])
                    j++;
                if (j == n) {
                    pending = collecting = 0;
                    dirty = 1;
                    message[head] = PUTX;
                }
            }
            break;
        case 6: /* The head receives a forwarded request. It may not have the line yet, or any more. */
            if (message[i] != FORWARDED_GET && message[i] != FORWARDED_GETX)
                break;
            if (cache[head] != EXCLUSIVE) {
                message[i] = NAK;
                reply = REFUSAL;
            } else if (message[i] == FORWARDED_GET) {
                cache[head] = SHARED;
                message[i] = PUT;
                reply = SHARING_WRITE_BACK;
            } else {
                cache[head] = INVALID;
                message[i] = PUTX;
                reply = TRANSFER;
            }
            break;
        case 7: /* Home receives the head's reply. */
            if (reply == NO_REPLY)
                break;
            if (reply == SHARING_WRITE_BACK) {
                dirty = 0;
                sharer[head] = sharer[requester] = 1;
            } else if (reply == TRANSFER) {
                head = requester;
            }
            reply = NO_REPLY;
            pending = 0;
            break;
        case 8: /* A node receives its answer. */
            if (message[i] == PUT)
                cache[i] = SHARED;
            else if (message[i] == PUTX)
                cache[i] = EXCLUSIVE;
            else if (message[i] != NAK)
                break;
            message[i] = IDLE;
            break;
        case 9: /* A node evicts the line: a dirty copy is written back, and a shared one dropped. */
            if (cache[i] == EXCLUSIVE)
                write_back = 1;
            cache[i] = INVALID;
            break;
        case 10: /* Home receives a write-back. */
            if (write_back)
                dirty = write_back = 0;
            break;
        default: { /* The property: an exclusive copy is the only one, and home knows that it is dirty. */
            int other = __VERIFIER_nondet_int();
            if (other < 0 || other >= n || other == i || cache[i] != EXCLUSIVE)
                break;
            if (cache[other] == SHARED || cache[other] == EXCLUSIVE || !dirty)
                reach_error();
        }
        }
    }
}
