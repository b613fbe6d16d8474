// An eviction forgets to write a dirty line back.
// RUN: verify {} --property unreach-call --engine mining => FALSE(unreach-call)

extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);

#define MOST_CACHES 100000

enum state { INVALID, CLEAN, DIRTY };
struct line {
    enum state state;
    int data;
};

struct line lines[MOST_CACHES];
int caches, stored, latest, is_owned, owner;

static void write_back(void)
{
    if (is_owned) {
        stored = lines[owner].data;
        lines[owner].state = CLEAN;
        is_owned = 0;
    }
}

static void load(int i)
{
    write_back();
    lines[i].data = stored;
    lines[i].state = CLEAN;
}

static void store(int i, int value)
{
    for (int j = 0; j < caches; j++)
        lines[j].state = INVALID;
    lines[i].state = DIRTY;
    lines[i].data = value;
    latest = value;
    owner = i;
    is_owned = 1;
}

static void evict(int i)
{
    if (lines[i].state == DIRTY)
        is_owned = 0;
    lines[i].state = INVALID;
}

int main(void)
{
    caches = __VERIFIER_nondet_int();
    if (caches < 1 || caches > MOST_CACHES)
        return 0;
    while (1) {
        int i = __VERIFIER_nondet_int();
        if (i < 0 || i >= caches)
            continue;
        switch (__VERIFIER_nondet_int()) {
        case 0: load(i); break;
        case 1: store(i, __VERIFIER_nondet_int()); break;
        case 2: evict(i); break;
        }
        if (lines[i].state != INVALID && lines[i].data != latest)
            reach_error();
    }
}
