// A bus driver holds one module reference for each attached client and drops them all at shutdown.
// RUN: verify {} --rule {dir}/ref-count.slic => TRUE

extern _Bool __VERIFIER_nondet_bool(void);

struct module { int id; };

struct bus {
  const struct module *owner;
  int clients;
};

void module_get(const struct module *m);
void module_put(const struct module *m);
int module_call(const struct module *m, int operation);

static int attach(struct bus *b) {
  if (b->clients >= 100000)
    return -1;
  module_get(b->owner);
  if (module_call(b->owner, 1) < 0) {
    module_put(b->owner);
    return -1;
  }
  b->clients++;
  return 0;
}

static void detach(struct bus *b) {
  if (b->clients == 0)
    return;
  module_call(b->owner, 2);
  b->clients--;
  module_put(b->owner);
}

static void stop_bus(struct bus *b) {
  module_put(b->owner);
  while (b->clients > 0)
    detach(b);
}

int main(void) {
  struct module module = {7};
  struct bus bus = {&module, 0};
  while (__VERIFIER_nondet_bool()) {
    if (__VERIFIER_nondet_bool())
      attach(&bus);
    else
      detach(&bus);
  }
  stop_bus(&bus);
  return 0;
}
