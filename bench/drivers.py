#!/usr/bin/env python3
"""Write a driver-like C program to standard output, for the rule in driver.slic.

Its procedures lie in layers, and each calls several of the next ones, so inlining them takes exponential space.
Some are dispatched through tables of function pointers, and many take the lock depending on data.
"""
import argparse
import dataclasses
import enum
import random

LINES_OF_PROCEDURE = 100
LAYERS = 16
FIELDS = ("flags", "status", "pending", "errors", "sent", "received")
LOCALS = ("value", "mask", "count")

PRELUDE = """\
struct device { unsigned flags, status, pending, errors, sent, received; };

void queue_lock(void);
void queue_unlock(void);
int queue_trylock(void);
void queue_push(unsigned item);
void wait_for_device(void);
unsigned read_register(unsigned offset);
void write_register(unsigned offset, unsigned value);

static struct device the_device;
"""


class Protocol(enum.Enum):
    """What a procedure expects of the lock, and how it leaves it."""

    FREE = "handle"  # free before and after
    HELD = "update"  # held before and after
    EITHER = "poll"  # as the parameter `locked` says, before and after
    TAKES = "begin"  # free before; held after just if it returns 0


@dataclasses.dataclass
class Procedure:
    number: int
    layer: int
    protocol: Protocol
    callees: list["Procedure"] = dataclasses.field(default_factory=list)
    table: list["Procedure"] = dataclasses.field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.protocol.value}_{self.number}"


def indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


def block(head: str, lines: list[str]) -> list[str]:
    return [head + " {", *indented(lines), "}"]


def call_graph(count: int, dice: random.Random) -> list[Procedure]:
    """Callers come first. Each procedure but the first has a caller in the layer above."""
    procedures = [Procedure(0, 0, Protocol.FREE)]
    layers = min(LAYERS, count - 1)
    for number in range(1, count):
        layer = 1 + (number - 1) * layers // (count - 1)
        callee = Procedure(number, layer, dice.choices(list(Protocol), weights=(4, 2, 2, 1))[0])
        caller = dice.choice([other for other in procedures if other.layer == layer - 1])
        is_dispatched = callee.protocol is Protocol.FREE and dice.random() < 0.5
        (caller.table if is_dispatched else caller.callees).append(callee)
        procedures.append(callee)
    for caller in procedures:
        below = [other for other in procedures if caller.layer < other.layer <= caller.layer + 2]
        caller.callees += dice.sample(below, min(len(below), 2))
        if caller.table:
            handlers = [other for other in below if other.protocol is Protocol.FREE]
            caller.table += dice.sample(handlers, min(len(handlers), 2))
    return procedures


class Body:
    """Writes one procedure. Between its parts, the lock is free."""

    def __init__(self, procedure: Procedure, dice: random.Random) -> None:
        self.procedure = procedure
        self.dice = dice

    def register(self) -> str:
        return f"read_register({4 * self.dice.randrange(64)})"

    def work(self) -> list[str]:
        target = self.dice.choice(LOCALS)
        field = "dev->" + self.dice.choice(FIELDS)
        number = self.dice.randrange(1, 32)
        return self.dice.choice([
            [f"{target} = {self.register()} + {number};"],
            [f"{field} += {self.dice.choice(LOCALS)};"],
            [f"write_register({4 * number}, {target} ^ {field});"],
            block(f"if ({field} & {1 << number % 8}u)", [f"{target} = ({target} << 1) | 1u;", f"{field}--;"]),
            block(f"for (unsigned i = 0; i < request % {number + 1}; i++)", [f"{target} += {self.register()};"]),
        ])

    def call(self, callee: Procedure) -> list[str]:
        call = f"{callee.name}(dev, value)"
        lines = {
            Protocol.FREE: [f"count += (unsigned){call};"],
            Protocol.HELD: ["queue_lock();", f"{call};", "queue_unlock();"],
            Protocol.TAKES: block(f"if ({call} == 0)", ["queue_push(value);", "queue_unlock();"]),
            Protocol.EITHER: self.dice.choice([
                [f"{callee.name}(dev, value, 0);"],
                ["queue_lock();", f"{callee.name}(dev, value, 1);", "queue_unlock();"],
            ]),
        }[callee.protocol]
        return block(f"if ({self.register()} != 0)", lines)

    def dispatch(self) -> list[str]:
        table = f"handlers_{self.procedure.number}"
        return [f"value = {self.register()};",
                *block(f"if (value < {len(self.procedure.table)})", [f"{table}[value](dev, request);"])]

    def locking_on_data(self, is_broken: bool) -> list[str]:
        """The bug is a second look at a register where the first was to be remembered."""
        return [f"shared = {self.register()} > request;",
                *block("if (shared)", ["queue_lock();"]),
                *self.work(),
                *([f"shared = {self.register()} > request;"] if is_broken else []),
                *block("if (shared)", ["queue_push(value);", "queue_unlock();"])]

    def draining_loop(self) -> list[str]:
        return ["do {",
                *indented(["queue_lock();", "before = rounds;",
                           *block(f"if ({self.register()} != 0)", ["queue_unlock();", "rounds++;"])]),
                "} while (rounds != before);",
                "queue_unlock();"]

    def attempt(self) -> list[str]:
        return [*block("if (!queue_trylock())", ["wait_for_device();", "queue_lock();"]),
                "queue_push(mask);", "queue_unlock();"]

    def write(self, has_bug: bool) -> list[str]:
        procedure = self.procedure
        parts = [self.call(callee) for callee in procedure.callees]
        parts.append(self.dice.choice([self.draining_loop, self.attempt])())
        if procedure.table:
            parts.append(self.dispatch())
        if has_bug or self.dice.random() < 0.5:
            parts.append(self.locking_on_data(has_bug))
        while sum(map(len, parts)) < LINES_OF_PROCEDURE - 9:
            parts.append(self.work())
        self.dice.shuffle(parts)
        endings: dict[Protocol, tuple[list[str], list[str]]] = {
            Protocol.FREE: ([], []),
            Protocol.HELD: (["queue_push(request);", "queue_unlock();"], ["queue_lock();"]),
            Protocol.EITHER: (block("if (locked)", ["queue_unlock();"]), block("if (locked)", ["queue_lock();"])),
            Protocol.TAKES: ([], ["queue_lock();", *block(f"if ({self.register()} == request)",
                                                          ["queue_unlock();", "return -1;"])]),
        }
        before, after = endings[procedure.protocol]
        lines = ["unsigned value = request, mask = 0, count = 0, rounds = 0, before = 0;", "int shared = 0;",
                 *before, *(line for part in parts for line in part), *after, "return 0;"]
        locked = ", int locked" if procedure.protocol is Protocol.EITHER else ""
        table = [f"static int (*const handlers_{procedure.number}[])(struct device *, unsigned) = "
                 f"{{{', '.join(handler.name for handler in procedure.table)}}};"] if procedure.table else []
        return [*table, *block(f"static int {procedure.name}(struct device *dev, unsigned request{locked})", lines), ""]


def driver(lines: int, seed: int, has_bug: bool) -> str:
    """With the same size and seed, the broken program differs from the correct one in one deep procedure."""
    procedures = call_graph(max(2, lines // LINES_OF_PROCEDURE), random.Random(seed))
    text = PRELUDE.splitlines() + [""]
    for procedure in reversed(procedures):
        dice = random.Random(f"{seed} {procedure.number}")
        text += Body(procedure, dice).write(has_bug and procedure is procedures[-1])
    serve = block("while (read_register(0) != 0)", [f"{procedures[0].name}(&the_device, read_register(4));"])
    return "\n".join([*text, *block("int main(void)", [*serve, "return 0;"]), ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lines", type=int, default=5000, help="about how many (default: 5000)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bug", action="store_true", help="plant one violation of the rule, in the deepest layer")
    options = parser.parse_args()
    print(driver(options.lines, options.seed, options.bug), end="")


if __name__ == "__main__":
    main()
