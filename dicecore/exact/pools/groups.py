"""A pool of dice, and the window of its sorted dice that counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import lgamma, log, log2, prod
from typing import NamedTuple

from dicecore.exact.cut_offs import CutOff, either, moved, scaled, within
from dicecore.exact.distribution import Distribution, cut_of, reach

Score = Callable[[int], int]
Groups = Sequence[tuple[Distribution, int]]  # each kind of die, with how many are rolled


@dataclass(frozen=True, slots=True)
class Window:
    """Which of the sorted dice count: `keep` of them, between those dropped at each end."""

    above: int
    keep: int
    below: int

    @property
    def dice(self) -> int:
        return self.above + self.keep + self.below

    @property
    def skip(self) -> int:
        """Dice passed over when coming from the nearer end."""
        return min(self.above, self.below)

    @property
    def from_top(self) -> bool:
        return self.above <= self.below


class Pool(NamedTuple):
    """Dice that are rolled together, and those of them that are kept."""

    groups: Groups
    window: Window

    @property
    def total(self) -> int:
        """The number of ways that they can fall."""
        return prod(die.total**dice for die, dice in self.groups)


def pool_of(die: Distribution, dice: int) -> Pool:
    return Pool([(die, dice)], Window(0, dice, 0))


def dice_in(groups: Groups) -> int:
    return sum(dice for _, dice in groups)


def pool_bits(groups: Groups) -> float:
    """The length of the number of ways that the pool can fall."""
    return sum(dice * log2(base.total) for base, dice in groups)


def pool_cut_off(groups: Groups, kept: int) -> CutOff | None:
    """For the sum of so many of the pool's dice."""
    if not (cut := either(moved(cut_of(die), (0, 0), dice) for die, dice in groups if dice)):
        return None
    lows, highs = zip(*(reach(die) for die, _ in groups), strict=True)
    return within(cut, scaled((min(lows), max(highs)), (kept, kept)))


def log2_binomial(n: float, k: float) -> float:
    return (lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)) / log(2)
