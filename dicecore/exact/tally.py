"""Running sums of a roll, for the chance of any stretch of totals at once."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, islice
from math import inf

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits, cut_of

_STRIDE = 16  # only every so many sums are kept: all would take as much memory as the roll


class Tally:
    def __init__(self, roll: Distribution) -> None:
        budget.charge(cost.additions(2 * len(roll), bits(roll)))
        self.roll = roll
        self._outcomes, self._weights = list(roll), list(roll.weights.values())
        self._sums = list(islice(accumulate(self._weights, initial=0), 0, None, _STRIDE))

    def ways(self, mode: str, total: int, width: int = 1) -> int:
        """To roll `at_least`, `at_most` or `exactly` this; the last over `width` totals."""
        if mode == "at_least":
            return self.roll.total - self._below(total)
        if mode == "at_most":
            return self._below(total + 1)
        return self._below(total + width) - self._below(total)

    def chance(self, mode: str, total: int, width: int = 1) -> Fraction:
        budget.charge(cost.fractions(2, bits(self.roll)))
        return Fraction(self.ways(mode, total, width), self.roll.total)

    def is_settled(self, mode: str, total: int, width: int = 1) -> bool:
        """Whether `ways` holds whatever the explosions that were not followed would do."""
        if not (cut := cut_of(self.roll)):
            return True
        first = -inf if mode == "at_most" else total
        last = inf if mode == "at_least" else total + (width - 1 if mode == "exactly" else 0)
        ways = self.ways(mode, total, width)
        if ways == self.roll.total:
            return first <= cut.low and cut.high <= last
        return not ways and (last < cut.low or cut.high < first)

    def all_ways(self, mode: str) -> Iterator[int]:
        """`ways` for each outcome in turn."""
        if mode == "exactly":
            return iter(self._weights)
        budget.charge(cost.additions(len(self.roll), bits(self.roll)))
        if mode == "at_most":
            return accumulate(self._weights)
        return accumulate(self._weights[:-1], int.__sub__, initial=self.roll.total)

    def _below(self, total: int) -> int:
        index = bisect_left(self._outcomes, total)
        kept = index // _STRIDE
        return sum(self._weights[kept * _STRIDE : index], self._sums[kept])


def all_outcomes(rolls: Iterable[Distribution]) -> list[int]:
    """Every total that any of the rolls can show, in order."""
    outcomes: set[int] = set()
    for roll in rolls:
        budget.charge(cost.steps(4 * len(roll)))
        outcomes.update(roll)
    return sorted(outcomes)
