"""The share of rolls that a die stands for.

AnyDice leaves out the rolls for which a function has no result, and scales the others up. Each die
carries the chance that none of the rolls behind it was left out, so that an output can say so.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import nextafter

Share = Fraction | float  # the whole is the int 1, which is quickest

_MOST_BITS = 4096  # past this, a share goes on as a float, and never holds up an answer
_NEARLY_ALL = nextafter(1, 0)


def _bounded(share: Share) -> Share:
    if isinstance(share, float) or share.denominator.bit_length() > _MOST_BITS:
        return min(float(share), _NEARLY_ALL)
    return share


def of_all(shares: Iterable[Share]) -> Share:
    """Of rolls that are made together."""
    together: Share = 1
    for share in shares:
        if share != 1:
            together = _bounded(together * share)
    return together


def of_many(share: Share, count: int) -> Share:
    if share == 1 or count == 0:
        return 1
    if not isinstance(share, float) and count * share.denominator.bit_length() > _MOST_BITS:
        share = float(share)
    return _bounded(share**count)


def of_one(cases: Iterable[tuple[int, Share]]) -> Share:
    """Of rolls of which one is made, each with its weight."""
    total, partial = 0, []
    for ways, share in cases:
        total += ways
        if share != 1:
            partial.append((ways, share))
    kept: Share = 1
    for ways, share in partial:
        kept = _bounded(kept - Fraction(ways, total) * (1 - share))
    return kept
