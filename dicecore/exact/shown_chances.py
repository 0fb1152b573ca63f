"""A roll's chances, in the form in which they are shown."""

from fractions import Fraction

from dicecore.display.numbers import READABLE_BITS, Chance
from dicecore.exact.tally import Tally


def chance_of(tally: Tally, mode: str, total: int, width: int = 1) -> Chance:
    """Exact where that can be read; reducing long fractions by the thousand is slow."""
    ways, every = tally.ways(mode, total, width), tally.roll.total
    readable = every.bit_length() <= 4 * READABLE_BITS or ways in (0, every)
    exact = readable and tally.is_settled(mode, total, width)
    return Fraction(ways, every) if exact else ways / every
