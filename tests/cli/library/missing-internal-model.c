// RUN: verify {} => UNKNOWN
// CHECK: unmodelled library function __issignalingf
// As glibc's headers declare it, once they are preprocessed.
extern int __issignalingf(float value) __attribute__((__nothrow__, __leaf__));
void reach_error(void);

int main(void) {
  if (__issignalingf(1.0f)) reach_error();
}
