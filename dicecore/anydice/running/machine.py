"""The state of one run: variables, settings, what is remembered, and the work not yet paid for."""

from collections.abc import Callable
from typing import Any, TypeVar

from dicecore import limits
from dicecore.anydice.running.values import Value
from dicecore.anydice.syntax.tree import Signature
from dicecore.exact import budget, cost

T = TypeVar("T")

EXPLODE_DEPTH, FUNCTION_DEPTH = "explode depth", "maximum function depth"
_SMALLER = "Use fewer or smaller dice, or shorter loops."
ENTRY_BYTES = 350
_STEPS_AT_ONCE = 20_000
_DEEP = 100  # calls within calls
_PAST_ANY_DEPTH = 10**9


class Machine:
    __slots__ = (
        "calls",
        "cuts",
        "deepest",
        "depth",
        "depths",
        "functions",
        "highest_first",
        "known",
        "known_bytes",
        "number_bytes",
        "slots",
        "steps_left",
        "variables",
    )

    def __init__(self) -> None:
        # Scope is dynamic: a call overwrites its own variables here, and puts them back after.
        self.variables: list[Value | None] = []
        self.slots: dict[str, int] = {}
        self.functions: dict[Signature, Any] = {}
        self.highest_first = True
        self.depths = {EXPLODE_DEPTH: 2, FUNCTION_DEPTH: 10}
        self.cuts: dict[str, int] = {}  # the depths that cut something short, as they were set
        self.depth = self.deepest = 0  # of calls: now, and at most within the present one
        self.known: dict[object, Any] = {}  # results that depend on their key alone
        self.calls: dict[object, Any] = {}  # and those that depend on functions and settings too
        self.known_bytes = 0.0
        self.number_bytes = 40.0  # in a sequence, for the longest that a range has made
        self.steps_left: float = _STEPS_AT_ONCE

    def slot(self, name: str) -> int:
        if name not in self.slots:
            self.slots[name] = len(self.variables)
            self.variables.append(None)
        return self.slots[name]

    def spend(self, steps: float) -> None:
        """Steps are paid for in batches, since a charge costs more than most of them."""
        self.steps_left -= steps
        if self.steps_left < 0:
            self.pay()

    def pay(self) -> None:
        steps, self.steps_left = _STEPS_AT_ONCE - self.steps_left, _STEPS_AT_ONCE
        # Far down its stack, Python spends most of its time growing and shrinking it.
        budget.charge(cost.steps(steps) * (3 if self.depth > _DEEP else 1), cure=_SMALLER)

    def expect(self, *, steps: float = 0, memory: float = 0) -> None:
        """Refuse now what is sure to pass the budget."""
        budget.expect(cost.steps(steps), memory, _SMALLER)

    def too_deep(self) -> bool:
        """Whether a call from here is past the function depth, and so gives the empty die."""
        limit = self.depths[FUNCTION_DEPTH]
        if self.depth < limit:
            if self.depth >= self.deepest:
                self.deepest = self.depth + 1
            return False
        self.cuts[FUNCTION_DEPTH], self.deepest = limit, _PAST_ANY_DEPTH
        return True

    def check_sequences(self, length: int) -> None:
        """Before keeping a long one. Each call under way may hide as much as is in sight."""
        self.spend(len(self.variables))
        held = length + sum([len(value) for value in self.variables if type(value) is tuple])
        self.expect(memory=self.known_bytes + self.number_bytes * held * (self.depth + 1))

    def make_room(self, memory: float) -> None:
        """Before remembering something this large."""
        self.known_bytes += memory
        if self.known_bytes > limits.PROGRAM_MEMO_BYTES:
            self.known.clear()
            self.calls.clear()
            self.known_bytes = memory

    def once(self, make: Callable[..., T], *arguments: object) -> T:
        """`make(machine, *arguments)`, which is worked out only the first time."""
        key = (make, *arguments)
        found: T | None = self.known.get(key)
        if found is None:
            found = make(self, *arguments)
            self.make_room(ENTRY_BYTES)
            self.known[key] = found
            self.steps_left -= 40
        return found
