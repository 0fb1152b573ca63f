"""A function's rolled dice, settled only as far as it looks at them: see `partial_rolls.py`."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import islice

from dicecore.anydice.running import dice
from dicecore.anydice.running.machine import Machine
from dicecore.anydice.running.operators import ranks_of
from dicecore.anydice.running.values import Dice, Numbers, Test, Unseen, length_of, number_at
from dicecore.errors import OverBudgetError
from dicecore.exact import budget
from dicecore.exact.pools.observing import Measure, Scored, observed
from dicecore.exact.pools.partial_rolls import Hidden, Joint, Knowledge


class TooRevealing(Exception):
    """The function looks at so much of this roll that listing every roll is quicker."""

    def __init__(self, pool: "Pool", *, at_any_size: bool) -> None:
        self.pool, self.at_any_size = pool, at_any_size


class Pool(Hidden[Measure]):
    """One parameter's dice, during one call."""

    def __init__(self, machine: Machine, pool: Dice, allowance: float) -> None:
        super().__init__(pool.die.total**pool.count)
        self.machine, self.dice, self.highest_first = machine, pool, machine.highest_first
        self._allowance = allowance  # the work past which this no longer pays

    def joint(self, measures: Sequence[Measure]) -> Joint:
        before = budget.spent()
        try:
            with budget.at_most(self._allowance):
                ways = observed(self.dice.die, self.dice.count, measures)
        except OverBudgetError:
            raise TooRevealing(self, at_any_size=False) from None
        self._allowance -= budget.spent() - before
        return ways


class Rolled(Unseen):
    """One run's view of a pool. Answers that it doesn't go on with join the `waiting` runs."""

    __slots__ = ("known", "pool", "run", "waiting")

    def __init__(
        self, pool: Pool, known: Knowledge, run: list["Rolled"], waiting: list[list[Knowledge]]
    ) -> None:
        self.pool, self.known, self.run, self.waiting = pool, known, run, waiting
        self.length = pool.dice.count

    def at(self, position: int) -> int:
        return self.at_each((position,))

    def at_each(self, positions: tuple[int, ...]) -> int:
        pool = self.pool
        if (measure := pool.numbers.get(positions)) is None:
            ranks = ranks_of(positions, pool.dice, pool.highest_first)
            measure = pool.number_of(positions, dice.by_rank(pool.machine, pool.dice, ranks))
        answer = self.known.answers.get(measure)
        return self._settle(measure) if answer is None else answer

    def scored(self, test: Test) -> int:
        pool, (name, score) = self.pool, test
        if (measure := pool.numbers.get(name)) is None:
            pool.machine.spend(4 * len(pool.dice.die))
            measure = pool.number_of(name, Scored(tuple(int(score(x)) for x in pool.dice.die)))
        answer = self.known.answers.get(measure)
        return self._settle(measure) if answer is None else answer

    def whole(self) -> tuple[int, ...]:
        raise TooRevealing(self.pool, at_any_size=True)

    def _settle(self, measure: int) -> int:
        parts = self.pool.divided(self.known, measure)
        for self.known in parts:
            self.waiting.append([one.known for one in self.run])
        self.waiting.pop()  # this run goes on with the last
        return self.known.answers[measure]


class Joined(Unseen):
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
        return next(part for part in self.parts if isinstance(part, Unseen)).whole()


class Reordered(Unseen):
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
    if isinstance(part, Rolled):
        highest_first = part.pool.highest_first
    elif isinstance(part, Reordered):
        highest_first = part.highest_first
    else:
        return part.whole()
    positions = range(1, part.length + 1)
    return map(part.at, positions if highest_first == from_top else positions[::-1])


def in_order(numbers: Unseen, *, highest_first: bool) -> Unseen:
    if isinstance(numbers, Rolled) and numbers.pool.highest_first == highest_first:
        return numbers
    joined = numbers if isinstance(numbers, Joined) else Joined([numbers])
    return Reordered(joined, highest_first=highest_first)


def backwards(numbers: Unseen) -> Numbers:
    if isinstance(numbers, Rolled):
        return in_order(numbers, highest_first=not numbers.pool.highest_first)
    if isinstance(numbers, Reordered):
        return Reordered(numbers.joined, highest_first=not numbers.highest_first)
    return numbers.whole()
