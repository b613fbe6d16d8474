// Sorting and searching with the caller's comparison.
#include "model.h"

typedef int (*Comparison)(const void*, const void*);

// Stable, as glibc's is.
void qsort(char* items, size_t count, size_t size, Comparison compare) {
  if (count < 2) return;
  void* spare = __builtin_alloca(size);
  for (size_t sorted = 1; sorted < count; ++sorted) {
    for (char* item = items + sorted * size; item != items && compare(item - size, item) > 0; item -= size) {
      __predicant_copy(spare, item, size);
      __predicant_copy(item, item - size, size);
      __predicant_copy(item - size, spare, size);
    }
  }
}

void* bsearch(const void* key, char* items, size_t count, size_t size, Comparison compare) {
  for (size_t low = 0, high = count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    const int order = compare(key, items + middle * size);
    if (order == 0) return items + middle * size;
    if (order < 0) high = middle;
    if (order > 0) low = middle + 1;
  }
  return NULL;
}
