// RUN: verify {} --property valid-memtrack --data-model ILP32 => TRUE
// CHECK: no number is the address of an object
void* malloc(__SIZE_TYPE__ size);

union {
  void* pointer;
  unsigned number;
} cell;

int main(void) {
  cell.pointer = malloc(4);
  cell.number |= 1;
}
