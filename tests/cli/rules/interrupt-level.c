// A disk driver nests raises of the interrupt level and restores each saved level in reverse order.
// RUN: verify {} --rule {dir}/interrupt-level.slic => TRUE

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);

enum { PASSIVE = 0, DISPATCH = 2, DEVICE = 5 };

static int cpu_level = PASSIVE;

void raise_level(int level, int *saved) {
  *saved = cpu_level;
  cpu_level = level;
}

void lower_level(int level) {
  cpu_level = level;
}

void touch_paged(void);
int touch_device(int command);

struct disk {
  int queue_level;
  int device_level;
  int needs_reset;
};

static int send(struct disk *d, int command) {
  raise_level(DEVICE, &d->device_level);
  int status = touch_device(command);
  lower_level(d->device_level);
  return status;
}

static void reset(struct disk *d) {
  raise_level(DEVICE, &d->device_level);
  while (touch_device(0) > 0)
    ;
  d->needs_reset = 0;
  lower_level(d->device_level);
}

static void start_io(struct disk *d, int command) {
  touch_paged();
  raise_level(DISPATCH, &d->queue_level);
  if (d->needs_reset)
    reset(d);
  if (send(d, command) < 0)
    d->needs_reset = 1;
  lower_level(d->queue_level);
}

int main(void) {
  struct disk disk = {PASSIVE, PASSIVE, 0};
  while (__VERIFIER_nondet_bool()) {
    if (__VERIFIER_nondet_bool())
      start_io(&disk, __VERIFIER_nondet_int());
    else
      send(&disk, 1);
  }
  return 0;
}
