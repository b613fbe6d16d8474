// A serial driver leaves through an error exit without releasing its spin lock.
// RUN: verify {} --rule {dir}/spin-lock.slic => FALSE(rule)

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);

struct spinlock { int owner; };

struct port {
  struct spinlock lock;
  int online;
  unsigned queued;
  unsigned dropped;
};

void spin_lock(const struct spinlock *l);
void spin_unlock(const struct spinlock *l);
int fifo_has_room(void);
void fifo_push(int byte);

static int port_write(struct port *p, int byte) {
  int status = 0;
  spin_lock(&p->lock);
  if (!p->online) {
    status = -1;
    goto out;
  }
  if (p->queued >= 3) {
    p->dropped++;
    return -2;
  }
  p->queued++;
  fifo_push(byte);
out:
  spin_unlock(&p->lock);
  return status;
}

static void port_drain(struct port *p) {
  unsigned before;
  do {
    spin_lock(&p->lock);
    before = p->queued;
    if (p->queued > 0 && fifo_has_room()) {
      p->queued--;
      spin_unlock(&p->lock);
    }
  } while (before != p->queued);
  spin_unlock(&p->lock);
}

static void port_set_online(struct port *p, int online) {
  spin_lock(&p->lock);
  p->online = online;
  spin_unlock(&p->lock);
}

int main(void) {
  struct port port = {{0}, 1, 0, 0};
  while (__VERIFIER_nondet_bool()) {
    int request = __VERIFIER_nondet_int();
    if (request == 0)
      port_drain(&port);
    else if (request < 0)
      port_set_online(&port, __VERIFIER_nondet_bool());
    else
      port_write(&port, request);
  }
  return 0;
}
