// A recursive walk returns from a failed wait below the root without taking the lock again.
// RUN: verify {} --rule {dir}/tree-walk.slic => FALSE(rule)

extern _Bool __VERIFIER_nondet_bool(void);
extern void *malloc(unsigned long);

struct node {
  int asleep;
  struct node *child;
  struct node *sibling;
};

void tree_lock(void);
void tree_unlock(void);
void visit(const struct node *n);
int wait_until_ready(const struct node *n);

static struct node *discover(void) {
  if (__VERIFIER_nondet_bool())
    return 0;
  struct node *n = malloc(sizeof *n);
  if (!n)
    return 0;
  n->asleep = __VERIFIER_nondet_bool();
  n->child = discover();
  n->sibling = discover();
  return n;
}

// Called with the lock held; returns with the lock held.
static int walk(struct node *n, int is_root) {
  for (; n; n = n->sibling) {
    if (n->asleep) {
      tree_unlock();
      int error = wait_until_ready(n);
      if (error && !is_root)
        return error;
      tree_lock();
      if (error && !is_root)
        return error;
      n->asleep = 0;
    }
    visit(n);
    int error = walk(n->child, 0);
    if (error)
      return error;
  }
  return 0;
}

int main(void) {
  struct node *root = discover();
  int error;
  do {
    tree_lock();
    error = walk(root, 1);
    tree_unlock();
  } while (error && __VERIFIER_nondet_bool());
  return 0;
}
