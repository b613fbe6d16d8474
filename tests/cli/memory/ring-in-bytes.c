// RUN: verify {} => TRUE
// CHECK: ring.head <
// The index may run over the whole struct, which is therefore kept as bytes. Invariants still name its fields.
extern int __VERIFIER_nondet_int(void);

struct ring {
  unsigned char data[16];
  unsigned long head;
};

int main(void) {
  struct ring ring = {0};
  while (__VERIFIER_nondet_int()) {
    ring.data[ring.head] = 100;
    ring.head = (ring.head + 1) % 16;
  }
}
