"""Random programs that move pointers about, and use memory at several types.

Every object is initialised, and no byte of a pointer or of padding reaches the checksum, so a run without a memory
fault has one result. An access misses its object by a few bytes at most, which AddressSanitizer always sees.
"""
import random
from collections.abc import Callable

INPUTS = 16

PRELUDE = """#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct data { unsigned char tag[2]; unsigned short half; unsigned word; unsigned row[4]; };
struct node { struct node* next; struct data data; unsigned* link; };

unsigned input, table[12] = {1, 2, 3, 4, 5};
struct node first, pool[3];
struct node *n0, *n1, *h0, *h1;
unsigned *p0, *p1, *buffer;
uintptr_t handle;

static struct node* create(unsigned seed) {
  struct node* node = calloc(1, sizeof *node);
  node->next = &first;
  node->link = &table[seed % 12];
  node->data.word = seed;
  return node;
}
static void swap(unsigned* a, unsigned* b) { unsigned kept = *a; *a = *b; *b = kept; }
static void raise_row(struct data* data) { for (int i = 0; i < 4; i++) data->row[i] += i; }
static void copy_bytes(void* to, const void* from, size_t size) {
  for (size_t i = 0; i < size; i++) ((char*)to)[i] = ((const char*)from)[i];
}
static unsigned sum(struct data data) { return data.tag[1] + data.half + data.word + data.row[0] + 3 * data.row[3]; }

int main(void) {
  input = INPUT;
  struct node local = {&first, {{1, 2}, 3, 4, {5, 6}}, table};
  unsigned scalar = 7, result = 0;
  first = local;
  for (int i = 0; i < 3; i++) pool[i] = first;
  n0 = &first, n1 = &local, p0 = &scalar, p1 = &table[3], handle = (uintptr_t)&first;
  h0 = create(8), h1 = create(9), buffer = calloc(4, sizeof *buffer);
"""
ENDING = """  result += scalar + *p0 + 2 * *p1 + table[input % 12] + sum(n0->data) + 2 * sum(n1->data)
    + sum(local.data);
  RESULT(result);
  exit(0);
}
"""


class Writer:
    """Each program uses only some of the forms, so that its regions are not always all merged into one."""

    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.allowed: dict[tuple[str, int], bool] = {}

    def pick(self, kind: str, *forms: Callable[[], str]) -> str:
        usable = [form for index, form in enumerate(forms)
                  if self.allowed.setdefault((kind, index), index == 0 or self.chance.random() < 0.55)]
        return self.chance.choice(usable)()

    def one_of(self, *texts: str) -> str:
        return self.chance.choice(texts)

    def below(self, limit: int) -> str:
        return self.one_of(str(self.chance.randrange(limit)), f"(input + {self.chance.randrange(9)}) % {limit}")

    def node(self) -> str:
        return self.pick("node", lambda: self.one_of("n0", "n1"), lambda: self.one_of("h0", "h1"),
                         lambda: self.one_of("(&first)", "(&local)"), lambda: f"(pool + {self.below(3)})",
                         lambda: self.one_of("n0", "n1", "h0") + "->next", lambda: "((struct node*)handle)")

    def word(self) -> str:
        return self.pick("word", lambda: self.one_of("*p0", "*p1", "scalar"), lambda: f"table[{self.below(12)}]",
                         lambda: f"{self.node()}->data.word", lambda: f"{self.node()}->data.row[{self.below(4)}]",
                         lambda: f"*{self.node()}->link", lambda: f"buffer[{self.below(4)}]")

    def place(self) -> str:
        return self.pick("place", self.word, lambda: f"{self.node()}->data.half",
                         lambda: f"{self.node()}->data.tag[{self.below(2)}]",
                         lambda: f"((unsigned char*)&{self.word()})[{self.below(4)}]",
                         lambda: f"((short*)&{self.node()}->data)[{self.below(12)}]")

    def half_of_bytes(self) -> str:
        """The start of at least 8 bytes that hold no pointer."""
        start = self.pick("bytes", lambda: "table", lambda: f"&{self.node()}->data", lambda: "buffer")
        return f"(char*){start} + {self.one_of('0', '4', self.below(9))}"

    def length(self) -> str:
        return self.one_of("4", "8", self.below(9), f"4 * ({self.below(3)})")

    def statement(self) -> str:
        pointer, node, heap = self.one_of("p0", "p1"), self.one_of("n0", "n1"), self.one_of("h0", "h1")
        return self.pick(
            "statement",
            lambda: self.one_of(f"{self.place()} = {self.place()} + {self.chance.randrange(300)}u + input;",
                                f"result += {self.place()};", f"{pointer} = &{self.word()};",
                                f"{node} = {self.node()};"),
            lambda: f"{self.node()}->next = {self.node()};",
            lambda: f"{self.node()}->link = &{self.word()};",
            lambda: f"*{self.node()} = *{self.node()};",
            lambda: f"{self.node()}->data = {self.node()}->data;",
            lambda: f"memmove({self.half_of_bytes()}, {self.half_of_bytes()}, {self.length()});",
            lambda: f"memset({self.half_of_bytes()}, {self.one_of('0', '255', 'input')}, {self.length()});",
            lambda: f"swap(&{self.word()}, &{self.word()});",
            lambda: f"raise_row(&{self.node()}->data);",
            lambda: f"copy_bytes(&{self.node()}->link, &{self.node()}->link, sizeof(unsigned*));",
            lambda: f"handle = (uintptr_t){self.node()};",
            lambda: f"{pointer} = (unsigned*)(handle + offsetof(struct node, data.word));",
            lambda: f"{node} = (struct node*)((char*)&{self.node()}->link - offsetof(struct node, link));",
            lambda: f"result += {self.node()} == {self.node()};",
            lambda: f"{{ struct node* fresh = create(input); fresh->next = {heap}; {heap} = fresh; }}",
            lambda: "buffer = realloc(buffer, 4 * sizeof *buffer);")

    def hazard(self) -> str:
        heap = self.one_of("h0", "h1")
        return self.one_of(f"free({heap}); {heap} = create(1);", f"free({self.node()});", f"{heap} = create(2);",
                           f"result += buffer[{self.below(6)}];", f"table[{self.one_of('11', '12')}] = 0;",
                           "{ unsigned inner = 1; p0 = &inner; result += *p0; }", f"{self.node()}->next = NULL;",
                           "memset(buffer + 2, 0, input);")

    def line(self) -> str:
        return self.one_of(
            *[f"{self.statement()} STEP;"] * 4,
            *[f"if (input & {1 << self.chance.randrange(4)}) {{ {self.statement()} STEP; }}"] * 3,
            f"for (unsigned i = 0; i < input % 3; i++) {{ {self.statement()} STEP; }}",
            *[f"if (input == {self.chance.randrange(INPUTS)}) {{ {self.hazard()} STEP; }}"] * 2)


def generate(seed: int) -> str:
    """The text leaves the macros INPUT, STEP and RESULT(value) to be defined."""
    writer = Writer(seed)
    return PRELUDE + "".join(f"  {writer.line()}\n" for _ in range(writer.chance.randrange(4, 16))) + ENDING
