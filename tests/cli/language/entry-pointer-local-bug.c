// A fault that has nothing to do with the guess is real.
// RUN: verify {} --entry fill => FALSE(valid-deref)
void fill(int *out, unsigned index) {
  int table[4] = {0};
  if (index <= 4) *out = table[index];
}
