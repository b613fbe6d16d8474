// RUN: verify {} --property valid-memtrack --data-model ILP32 => FALSE(valid-memtrack)
void* malloc(__SIZE_TYPE__ size);

union {
  void* pointer;
  unsigned number;
} cell;

int main(void) {
  cell.pointer = malloc(4);
  cell.number = 1;
}
