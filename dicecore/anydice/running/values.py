"""What an expression gives: a number, a sequence, or dice."""

from collections.abc import Callable
from enum import Enum

from dicecore.anydice.running import shares
from dicecore.anydice.running.shares import Share
from dicecore.exact.arithmetic import add, repeat
from dicecore.exact.distribution import Distribution, constant


class Dice:
    """A pool of dice that are alike; one die is a pool of one. Equal only to itself.

    A sum is worked out when it is needed, since a pool is often only looked into.
    """

    __slots__ = ("_die", "_sum", "base", "count", "die_share", "share", "shift")

    def __init__(self, die: Distribution | None, count: int = 1, die_share: Share = 1) -> None:
        self._die, self.count = die, count
        self.die_share, self.share = die_share, shares.of_many(die_share, count)
        self._sum = die if count == 1 else None
        self.base: Dice | None = None  # with a `shift`, this is one die: the base's sum plus that
        self.shift = 0

    @property
    def die(self) -> Distribution:
        return self.sum if self._die is None else self._die

    @property
    def sum(self) -> Distribution:
        if self._sum is None:
            base = self.base
            self._sum = (
                add(base.sum, constant(self.shift)) if base else repeat(self.die, self.count)
            )
        return self._sum


class Empty(Enum):
    """The die with no faces, which is also what a function gives when it has no result."""

    DIE = "d{}"


EMPTY = Empty.DIE
ANY_DICE = (Dice, Empty)

# What to count: a hashable name for it, and how much each number adds.
Test = tuple[object, Callable[[int], int]]


class LazySequence:
    """A sequence of rolled dice, which is settled only as far as it is looked at.

    It is no ABC, since `isinstance` is asked about it in every inner loop.
    """

    __slots__ = ("length",)
    length: int

    def at(self, position: int) -> int:
        """From 1 to `length`."""
        raise NotImplementedError

    def scored(self, test: Test) -> int:
        raise NotImplementedError

    def whole(self) -> tuple[int, ...]:
        """Gives up: the call that rolled these dice starts again, and lists every roll."""
        raise NotImplementedError

    def at_each(self, positions: tuple[int, ...]) -> int:
        return sum([self.at(position) for position in positions if 0 < position <= self.length])


Numbers = tuple[int, ...] | LazySequence
Value = int | tuple[int, ...] | LazySequence | Dice | Empty
ITSELF: Test = ("sum", int)


def length_of(numbers: Numbers) -> int:
    return len(numbers) if isinstance(numbers, tuple) else numbers.length


def number_at(numbers: Numbers, position: int) -> int:
    return numbers[position - 1] if isinstance(numbers, tuple) else numbers.at(position)


def kind_of(value: Value) -> str:
    if isinstance(value, ANY_DICE):
        return "dice"
    return "a number" if isinstance(value, int) else "a sequence"
