// Runs a program of pointer_programs.py on the input in the environment, and looks for a leak after each
// step.
#include <stdio.h>
#include <stdlib.h>

static struct {
  char* start;
  size_t size;
  int is_reached;
} blocks[256];
static int block_count;

static void* add_block(void* start, size_t size) {
  blocks[block_count].start = start;
  blocks[block_count++].size = size;
  return start;
}

static void* remove_block(void* start) {
  for (int i = 0; i < block_count; i++)
    if (blocks[i].start == start) blocks[i] = blocks[--block_count];
  return start;
}

static void mark_from(const void* start, size_t size) {
  for (char* const* word = start; size >= sizeof *word; word++, size -= sizeof *word) {
    for (int i = 0; i < block_count; i++) {
      if (blocks[i].is_reached || (size_t)*word - (size_t)blocks[i].start >= blocks[i].size) continue;
      blocks[i].is_reached = 1;
      mark_from(blocks[i].start, blocks[i].size);
    }
  }
}

static void report_unreached(void) {
  for (int i = 0; i < block_count; i++) {
    if (!blocks[i].is_reached) fputs("leak\n", stderr);
    blocks[i].is_reached = 0;
  }
}

#define calloc(count, size) add_block(calloc(count, size), (count) * (size))
#define realloc(old, size) add_block(realloc(remove_block(old), size), size)
#define free(start) free(remove_block(start))

#define INPUT atoi(getenv("INPUT"))
#define RESULT(value) printf("%u\n", value)
#define STEP                                                         \
  do {                                                               \
    void* roots[] = {n0, n1, h0, h1, p0, p1, buffer, (void*)handle}; \
    mark_from(roots, sizeof roots);                                  \
    mark_from(&first, sizeof first);                                 \
    mark_from(pool, sizeof pool);                                    \
    mark_from(&local, sizeof local);                                 \
    report_unreached();                                              \
  } while (0)
