// In MSI, with any number of caches, a modified line has no other copy.
#include <string.h>

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

enum { INVALID, SHARED, MODIFIED };

int main(void)
{
    int n = __VERIFIER_nondet_int();
    if (n < 1)
        return 0;
    int cache[n];
    memset(cache, INVALID, sizeof cache);

    while (1) {
        int i = __VERIFIER_nondet_int();
        if (i < 0 || i >= n)
            continue;
        switch (__VERIFIER_nondet_int()) {
        case 0: /* A read miss: a modified copy is written back and shared. */
            if (cache[i] != INVALID)
                break;
            for (int j = 0; j < n; j++) {
                if (cache[j] == MODIFIED)
                    cache[j] = SHARED;
            }
            cache[i] = SHARED;
            break;
        case 1: /* A write: every other copy is invalidated. */
            memset(cache, INVALID, sizeof cache);
            cache[i] = MODIFIED;
            break;
        case 2: /* An eviction. */
            cache[i] = INVALID;
            break;
        default: { /* The property, for any two caches. */
            int other = __VERIFIER_nondet_int();
            if (0 <= other && other < n && other != i && cache[i] == MODIFIED && cache[other] != INVALID)
                reach_error();
        }
        }
    }
}
