"""A function's rolled dice, settled only as far as it looks at them: see `reruns.py`."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice

from dicecore.anydice.running.operators import ranks_of
from dicecore.anydice.running.values import Dice, LazySequence, Numbers, Test, length_of, number_at
from dicecore.exact.pools.measures import Measure, Ranked, scored
from dicecore.exact.pools.partial_rolls import ListablePool, ListingIsQuicker
from dicecore.exact.pools.reruns import Reruns


class RolledSequence(LazySequence):
    """One parameter's dice, during one call. Its answers are those of the present run."""

    __slots__ = ("_dice", "_place", "_pool", "_reruns", "highest_first")

    def __init__(
        self, dice: Dice, pool: ListablePool, reruns: Reruns, place: int, *, highest_first: bool
    ) -> None:
        self._dice, self._pool, self._reruns, self._place = dice, pool, reruns, place
        self.length, self.highest_first = dice.count, highest_first

    def at(self, position: int) -> int:
        return self._reruns.answer(self._place, (position,), self._ranked)

    def at_each(self, positions: tuple[int, ...]) -> int:
        return self._reruns.answer(self._place, positions, self._ranked)

    def scored(self, test: Test) -> int:
        name, score = test
        return self._reruns.answer(self._place, name, lambda *_: scored(self._dice.die, score))

    def whole(self) -> tuple[int, ...]:
        raise ListingIsQuicker(self._pool, at_any_size=True)

    def _ranked(self, _: ListablePool, positions: tuple[int, ...]) -> Measure:
        return Ranked(ranks_of(positions, self._dice, self.highest_first))


class Joined(LazySequence):
    """Sequences end to end, as in {A, B}."""

    __slots__ = ("parts",)

    def __init__(self, parts: Sequence[Numbers]) -> None:
        self.parts = parts
        self.length = sum(map(length_of, parts))

    def at(self, position: int) -> int:
        for part in self.parts:
            length = length_of(part)
            if position <= length:
                break
            position -= length
        return number_at(part, position)

    def scored(self, test: Test) -> int:
        return sum(
            [
                sum(map(test[1], part)) if isinstance(part, tuple) else part.scored(test)
                for part in self.parts
            ]
        )

    def whole(self) -> tuple[int, ...]:
        return next(part for part in self.parts if isinstance(part, LazySequence)).whole()


class Reordered(LazySequence):
    """Rolls and numbers sorted together. They are merged from the nearer end, as far as asked."""

    __slots__ = ("_ends", "highest_first", "joined")

    def __init__(self, joined: Joined, *, highest_first: bool) -> None:
        self.joined, self.highest_first, self.length = joined, highest_first, joined.length
        self._ends: dict[bool, tuple[list[int], Iterator[int]]] = {}

    def at(self, position: int) -> int:
        from_top = self.highest_first
        if 2 * position > self.length + 1:
            from_top, position = not from_top, self.length + 1 - position
        if from_top not in self._ends:
            parts = [_from_one_end(part, from_top) for part in self.joined.parts]
            self._ends[from_top] = [], iter(merge(*parts, reverse=from_top))
        seen, rest = self._ends[from_top]
        if position > len(seen):
            seen += islice(rest, position - len(seen))
        return seen[position - 1]

    def scored(self, test: Test) -> int:
        return self.joined.scored(test)

    def whole(self) -> tuple[int, ...]:
        return self.joined.whole()


def _from_one_end(part: Numbers, from_top: bool) -> Iterable[int]:
    if isinstance(part, tuple):
        return sorted(part, reverse=from_top)
    if not isinstance(part, RolledSequence | Reordered):
        return part.whole()
    positions = range(1, part.length + 1)
    return map(part.at, positions if part.highest_first == from_top else positions[::-1])


def in_order(numbers: LazySequence, *, highest_first: bool) -> LazySequence:
    if isinstance(numbers, RolledSequence) and numbers.highest_first == highest_first:
        return numbers
    joined = numbers if isinstance(numbers, Joined) else Joined([numbers])
    return Reordered(joined, highest_first=highest_first)


def backwards(numbers: LazySequence) -> Numbers:
    if isinstance(numbers, RolledSequence):
        return in_order(numbers, highest_first=not numbers.highest_first)
    if isinstance(numbers, Reordered):
        return Reordered(numbers.joined, highest_first=not numbers.highest_first)
    return numbers.whole()
