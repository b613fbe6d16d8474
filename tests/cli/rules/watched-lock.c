// Moving a packet between two queues takes each queue's lock once, even when both are the same queue.
// RUN: verify {} --rule {dir}/watched-lock.slic => TRUE

extern int __VERIFIER_nondet_int(void);
extern _Bool __VERIFIER_nondet_bool(void);

struct lock { int word; };

struct queue {
  unsigned packets;
  struct lock lock;
};

void lock_init(struct lock *l) { l->word = 0; }
void lock_take(struct lock *l) { l->word = 1; }
void lock_give(struct lock *l) { l->word = 0; }

static struct queue receive, transmit, spare;

static void queue_init(struct queue *q, unsigned packets) {
  q->packets = packets;
  lock_init(&q->lock);
}

static struct queue *lookup(int id) {
  if (id == 0)
    return &receive;
  if (id == 1)
    return &transmit;
  return &spare;
}

static void move_packet(int from_id, int to_id) {
  struct queue *from = lookup(from_id), *to = lookup(to_id);
  int distinct = from != to;
  lock_take(&from->lock);
  if (distinct)
    lock_take(&to->lock);
  if (from->packets > 0) {
    from->packets--;
    to->packets++;
  }
  if (distinct)
    lock_give(&to->lock);
  lock_give(&from->lock);
}

int main(void) {
  queue_init(&receive, 0);
  queue_init(&transmit, 0);
  queue_init(&spare, 64);
  while (__VERIFIER_nondet_bool()) {
    int from = __VERIFIER_nondet_int();
    int to = __VERIFIER_nondet_int();
    move_packet(from, to);
  }
  return 0;
}
