// A sensor driver touches its registers and unlocks only after a try-lock has succeeded or it has waited.
// RUN: verify {} --rule {dir}/try-lock.slic => TRUE

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

struct mutex { int word; };

struct sensor {
  struct mutex mutex;
  int rate;
  int deferred;
};

void mutex_lock(const struct mutex *m);
int mutex_trylock(const struct mutex *m);
void mutex_unlock(const struct mutex *m);
void write_register(int reg, int value);

// Returns 1 if the caller now owns the mutex.
static int grab(struct sensor *s, int attempts, int may_sleep) {
  while (attempts > 0) {
    if (mutex_trylock(&s->mutex) == 0)
      return 1;
    attempts--;
  }
  if (!may_sleep)
    return 0;
  mutex_lock(&s->mutex);
  return 1;
}

static void set_rate(struct sensor *s, int rate, int may_sleep) {
  int owned = grab(s, __VERIFIER_nondet_uchar(), may_sleep);
  s->rate = rate;
  if (owned)
    write_register(1, rate);
  s->deferred = !owned;
  if (!s->deferred)
    mutex_unlock(&s->mutex);
}

static void on_timer(struct sensor *s) {
  if (!s->deferred)
    return;
  int error = mutex_trylock(&s->mutex);
  if (error != 0)
    return;
  write_register(1, s->rate);
  s->deferred = 0;
  mutex_unlock(&s->mutex);
}

int main(void) {
  struct sensor sensor = {{0}, 0, 0};
  while (__VERIFIER_nondet_bool()) {
    if (__VERIFIER_nondet_bool()) {
      int rate = __VERIFIER_nondet_int();
      set_rate(&sensor, rate, __VERIFIER_nondet_bool());
    } else {
      on_timer(&sensor);
    }
  }
  return 0;
}
