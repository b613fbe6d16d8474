// The second file of linkage.c.
int shared[2] = {1, 2};
static int *count = &shared[1];
int *other_count(void) { return count; }
int answer(void) { return 42; }
int twice(int x) { return x + x; }
