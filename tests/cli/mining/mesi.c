// In MESI, with any number of caches, an exclusive or modified line has no other copy.
// RUN: verify {} --property unreach-call --engine mining => TRUE
// RUN: verify {} --property unreach-call => TRUE

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

enum { INVALID, SHARED, EXCLUSIVE, MODIFIED };

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;

    int cache[n];
    for (int j = 0; j < n; j++)
        cache[j] = INVALID;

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
        case 0: /* Read miss: the line is exclusive if no cache has a copy. */
            if (cache[i] == INVALID) {
                int copies = 0;
                for (int j = 0; j < n; j++) {
                    if (cache[j] != INVALID) {
                        cache[j] = SHARED;
                        copies = 1;
                    }
                }
                cache[i] = copies ? SHARED : EXCLUSIVE;
            }
            break;
        case 1: /* Write to an exclusive line: the bus is not used. */
            if (cache[i] == EXCLUSIVE)
                cache[i] = MODIFIED;
            break;
        case 2: /* Write miss, or write to a shared line. */
            if (cache[i] == INVALID || cache[i] == SHARED) {
                for (int j = 0; j < n; j++)
                    cache[j] = INVALID;
                cache[i] = MODIFIED;
            }
            break;
        case 3: /* Eviction. */
            cache[i] = INVALID;
            break;
        }
        if (p != q && (cache[p] == EXCLUSIVE || cache[p] == MODIFIED) && cache[q] != INVALID)
            reach_error();
    }
}
