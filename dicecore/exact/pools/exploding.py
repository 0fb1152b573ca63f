"""Dice that earn another roll on some faces, followed until what remains is below a tolerance."""

from collections import Counter
from fractions import Fraction
from math import log2

from dicecore import limits
from dicecore.errors import TooLargeError
from dicecore.exact import budget, cost
from dicecore.exact.arithmetic import add
from dicecore.exact.cut_offs import CutOff
from dicecore.exact.distribution import Distribution, bits, trusted
from dicecore.exact.mixing import mix
from dicecore.exact.sizes import check_size

Share = tuple[int, int]  # so many ways, out of so many

_BOUND_BITS = 256  # longer cut-offs are rounded up, so that adding them stays cheap


def depth_within(tolerance: Fraction, first: Share, again: Share) -> tuple[int, Fraction]:
    """Extra rolls to follow for one die, and the chance that it would go on past them.

    `first` is the chance that the die explodes, and `again` that an extra one does.
    """
    rest, total = first
    for depth in range(1, limits.MAX_CASES):
        rest, total = rest * again[0], total * again[1]
        if _within(rest, total, tolerance):
            return depth, rounded_up(rest, total)
    raise _too_many_explosions()


def chain(
    stopping: Distribution, exploding: Distribution, again: Share, rolls: int
) -> Distribution:
    """The sum of up to so many rolls, each worth `exploding` if it earns the next."""
    stop = again[1] - again[0]
    sums = mix([(stop, stopping), (again[0], exploding)])
    for deeper in reversed(range(rolls - 1)):
        before = budget.spent()
        sums = mix([(stop, stopping), (again[0], add(sums, exploding))])
        budget.expect((budget.spent() - before) * deeper)  # no later roll costs less
    return sums


def extra_dice(dice: int, again: Share, tolerance: Fraction, enough: int | None) -> Distribution:
    """How many times `dice` explode in all. More than `enough` is known to change nothing.

    This is the negative binomial, with its tail folded into the last outcome.
    """
    hot, sides = again
    check_size(1, dice * log2(sides))
    total = rest = sides**dice
    ways = [(sides - hot) ** dice]  # each out of `total` as it then stood
    for extra in range(limits.MAX_CASES):
        budget.charge(cost.conversions(2, total.bit_length()))
        beyond = rest - ways[-1]
        if extra == enough or _within(beyond, total, tolerance):
            cut_off = None if extra == enough else CutOff(rounded_up(beyond, total), extra)
            budget.charge(cost.products(4 * extra, total.bit_length(), extra * log2(sides)))
            weights = {n: w * sides ** (extra - n) for n, w in enumerate([*ways[:-1], rest])}
            return trusted(weights, total, cut_off)
        ways.append(ways[-1] * (dice + extra) * hot // (extra + 1))
        total, rest = total * sides, beyond * sides
    raise _too_many_explosions()


def _within(ways: int, total: int, tolerance: Fraction) -> bool:
    return ways * tolerance.denominator <= total * tolerance.numerator


def rounded_up(ways: int, total: int) -> Fraction:
    if total.bit_length() <= _BOUND_BITS:
        return Fraction(ways, total)
    return Fraction(-(-(ways << _BOUND_BITS) // total), 1 << _BOUND_BITS)


def _too_many_explosions() -> TooLargeError:
    return TooLargeError(
        f"Following these explosions would pass the limit of {limits.MAX_CASES:,} rolls. "
        "Explode on fewer faces, or roll fewer dice."
    )


def exploded_to_depth(roll: Distribution, depth: int) -> Counter[int]:
    """The ways for each total. The last roll allowed counts as it falls, even on the top face."""
    top = max(roll)
    width = (depth + 1) * bits(roll)
    check_size(1, width - depth - 1)
    budget.charge(
        cost.plain_products(2 * (depth + 1) * len(roll), width, bits(roll)),
        cost.table_bytes((depth + 1) * len(roll), width),
    )
    ways: Counter[int] = Counter()
    scale = roll.total**depth
    for explosions in range(depth + 1):
        for face, weight in roll.weights.items():
            if face != top or explosions == depth:
                ways[explosions * top + face] += scale * weight
        scale = scale // roll.total * roll.weights[top]
    return ways
