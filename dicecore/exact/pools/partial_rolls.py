"""Rolls that are settled only as far as someone looks at them.

Work starts with nothing known. When it asks something new (the highest die, or how many reach 8),
the rolls divide by the answer: it goes on with one part, and is run again for each of the others.
So it runs once for each thing that it can tell apart, however many ways the dice can fall.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from dicecore.exact import budget, cost

M = TypeVar("M")
Joint = Mapping[tuple[int, ...], int]  # the ways for each value that some measures take together

_ENTRY_BYTES = 700  # of a table, with the knowledge that it gives


class Knowledge:
    """The rolls that give certain answers to certain measures."""

    __slots__ = ("answers", "divisions", "ways")

    def __init__(self, answers: dict[int, int], ways: int) -> None:
        self.answers, self.ways = answers, ways  # by the measure's number, in the order asked
        self.divisions: dict[int, list[Knowledge]] = {}


class _Table(defaultdict[tuple[int, ...], list[tuple[int, int]]]):
    """For each way to answer all measures but the last: that one's answers, and their ways."""


class Hidden(Generic[M]):
    """A roll, with what has been worked out about it so far."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.numbers: dict[object, int] = {}  # of measures, by what was asked and by the measure
        self.nothing_known = Knowledge({}, total)
        self._measures: list[M] = []
        self._tables: dict[tuple[int, ...], _Table] = {}

    def joint(self, measures: Sequence[M]) -> Joint:
        """Out of `total`."""
        raise NotImplementedError

    def number_of(self, asked: object, measure: M) -> int:
        number = self.numbers[asked] = self.numbers.setdefault(measure, len(self._measures))
        if number == len(self._measures):
            self._measures.append(measure)
        return number

    def divided(self, known: Knowledge, measure: int) -> list[Knowledge]:
        if measure not in known.divisions:
            asked = (*known.answers, measure)
            if asked not in self._tables:
                self._tables[asked] = self._table(asked)
            answers = self._tables[asked][tuple(known.answers.values())]
            budget.charge(cost.steps(len(answers) * (12 + len(asked))))
            known.divisions[measure] = [
                Knowledge(known.answers | {measure: answer}, ways) for answer, ways in answers
            ]
        return known.divisions[measure]

    def _table(self, asked: tuple[int, ...]) -> _Table:
        ways = self.joint([self._measures[number] for number in asked])
        budget.charge(cost.steps(5 * len(ways)))
        table = _Table(list)
        for answers, weight in ways.items():
            table[answers[:-1]].append((answers[-1], weight))
        budget.hold(table, _ENTRY_BYTES * len(ways))
        return table
