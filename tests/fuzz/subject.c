/* The program that fuzzed predicates speak of. */
struct node { int value; unsigned flags : 3; struct node *next; char name[4]; };
union word { float real; unsigned bits; };

int locked, table[8];
unsigned char small;
double ratio;
union word word;

int sum(struct node *list, const int *a, int n) {
  int total = n > 0 ? sum(list, a, n - 1) + a[n - 1] : 0;
  for (struct node *p = list; p; p = p->next) total += p->value + p->name[0];
  return total;
}

int main(void) {
  struct node last = {0}, first = {1, 0, &last, "abc"};
  word.real = (float)ratio;
  locked = small + (int)word.bits;
  return sum(&first, table, 8);
}
