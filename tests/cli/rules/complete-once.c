// A dispatch routine completes every request exactly once unless it queues it and reports it pending.
// RUN: verify {} --rule {dir}/complete-once.slic => TRUE

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);

enum { OK = 0, PENDING = 1, INVALID = -1, REMOVED = -2 };
enum { READ, WRITE, FLUSH, REMOVE };

struct request {
  int kind;
  int length;
  int status;
};

struct device {
  int removed;
  int busy;
  int max_length;
};

void complete_request(const struct request *r);
void queue_request(const struct request *r);

static int finish(struct request *r, int status) {
  r->status = status;
  complete_request(r);
  return status;
}

static int transfer(struct device *d, struct request *r) {
  if (r->length <= 0)
    return INVALID;
  if (r->kind == WRITE && r->length > d->max_length)
    return INVALID;
  if (d->busy) {
    r->status = PENDING;
    queue_request(r);
    return PENDING;
  }
  d->busy = 1;
  return OK;
}

int dispatch(struct device *d, struct request *r) {
  int status = OK;
  if (d->removed)
    return finish(r, REMOVED);
  switch (r->kind) {
  case READ:
  case WRITE:
    status = transfer(d, r);
    break;
  case REMOVE:
    d->removed = 1;
    // fall through
  case FLUSH:
    d->busy = 0;
    break;
  default:
    status = INVALID;
  }
  if (status != PENDING)
    finish(r, status);
  return status;
}

int main(void) {
  struct device device = {0, 0, 4096};
  while (__VERIFIER_nondet_bool()) {
    struct request request;
    request.kind = __VERIFIER_nondet_int();
    request.length = __VERIFIER_nondet_int();
    request.status = OK;
    dispatch(&device, &request);
  }
  return 0;
}
