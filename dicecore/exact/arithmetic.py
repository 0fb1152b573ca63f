"""Exact arithmetic on independent rolls. Each function carries `cut_off` to its result."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import accumulate
from math import gcd, log2

from dicecore.exact import bigint, budget, cost
from dicecore.exact.cut_offs import CutOff, either, moved, scaled, within
from dicecore.exact.distribution import (
    Distribution,
    bits,
    bounds,
    constant,
    cut_anywhere,
    cut_of,
    held,
    is_uniform,
    memory_of,
    reach,
    result,
    spacing,
    trusted,
)
from dicecore.exact.odds import contest_ways
from dicecore.exact.packing import from_slots, pack, packing_pays, unpack
from dicecore.exact.sizes import check_range, check_size, distinct_rolls

Relation = Callable[[int, int], bool]


def fair_die(faces: Sequence[int]) -> Distribution:
    """A face that is listed twice comes up twice as often."""
    budget.charge(cost.steps(3 * len(faces)))
    weights = dict.fromkeys(faces, 1) if isinstance(faces, range) else dict(Counter(sorted(faces)))
    return held(trusted(weights, len(faces)))


def in_lowest_terms(roll: Distribution) -> Distribution:
    budget.charge(cost.fractions(1, bits(roll)) + cost.conversions(len(roll), bits(roll)))
    if (common := gcd(*roll.weights.values())) == 1:
        return roll
    weights = {outcome: ways // common for outcome, ways in roll.weights.items()}
    return result(weights, roll.total // common, cut_of(roll))


def ways_below(roll: Distribution) -> list[int]:
    """For each outcome in turn, and last, the total."""
    budget.charge(cost.additions(len(roll), bits(roll)), memory_of(roll))
    return [0, *accumulate(roll.weights.values())]


def transform(roll: Distribution, change: Callable[[int], int]) -> Distribution:
    budget.charge(
        cost.additions(len(roll), bits(roll)) + cost.steps(4 * len(roll)), memory_of(roll)
    )
    weights: dict[int, int] = defaultdict(int)
    for outcome, ways in roll.weights.items():
        weights[change(outcome)] += ways
    return in_order(weights, roll.total, cut_anywhere(roll))


def negate(roll: Distribution) -> Distribution:
    budget.charge(cost.steps(2 * len(roll)))
    weights = {-outcome: ways for outcome, ways in list(roll.weights.items())[::-1]}
    cut = cut_of(roll)
    return result(weights, roll.total, cut and within(cut, (-cut.high, -cut.low)))


def pairwise(
    a: Distribution, b: Distribution, operation: Callable[[int, int], int]
) -> Distribution:
    weights = _paired(a.weights, bits(a), b, operation)
    return in_order(weights, a.total * b.total, _cut_after(a, b, operation))


def _cut_after(
    a: Distribution, b: Distribution, operation: Callable[[int, int], int]
) -> CutOff | None:
    a_cut, b_cut = cut_of(a), cut_of(b)
    if not (a_cut or b_cut):
        return None
    if operation is operator.add:
        return either([moved(a_cut, reach(b)), moved(b_cut, reach(a))])
    if operation is operator.mul:
        pairs = (a_cut, b), (b_cut, a)
        return either(cut and within(cut, scaled(cut[1:], reach(other))) for cut, other in pairs)
    if operation is operator.floordiv and a_cut and not b_cut and min(a_cut.low, min(b)) > 0:
        return within(a_cut, (a_cut.low // max(b), a_cut.high))
    return cut_anywhere(a, b)


def _paired(
    a: Mapping[int, int], a_bits: int, b: Distribution, operation: Callable[[int, int], int]
) -> dict[int, int]:
    width, pairs = a_bits + bits(b), len(a) * len(b)
    check_size(1, width - 1)
    budget.charge(
        cost.quickest_products(pairs, a_bits, bits(b))
        + cost.additions(pairs, width)
        + cost.steps(pairs + 8 * len(b))
    )
    if (number := bigint.quickest_type(a_bits, bits(b))) is not int:
        a = {left: number(ways) for left, ways in a.items()}
    weights: dict[int, int] = defaultdict(int)
    for right, right_ways in b.weights.items():
        right_ways = number(right_ways)
        for left, left_ways in a.items():
            weights[operation(left, right)] += left_ways * right_ways
        check_size(len(weights), width - 1)  # how many results coincide isn't known beforehand
    return weights


def add(a: Distribution, b: Distribution) -> Distribution:
    if a.total == 1 or b.total == 1:
        roll, (bonus,) = (a, b) if b.total == 1 else (b, a)
        budget.charge(cost.steps(2 * len(roll)))
        weights = {outcome + bonus: ways for outcome, ways in roll.weights.items()}
        return result(weights, roll.total, _cut_after(a, b, operator.add))
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    step = gcd(spacing(a), spacing(b)) or 1
    a_slots, b_slots = (a_high - a_low) // step + 1, (b_high - b_low) // step + 1
    total = a.total * b.total
    width = total.bit_length()
    check_size(len(a) + len(b) - 1, width)
    if not packing_pays(len(a) * len(b), a_slots + b_slots - 1):
        return pairwise(a, b, operator.add)
    _charge_packed(cost.products(1, a_slots * width, b_slots * width), a_slots + b_slots, width)
    product = pack(a, step, width) * pack(b, step, width)
    cut_off = _cut_after(a, b, operator.add)
    return unpack(product, low=a_low + b_low, step=step, total=total, cut_off=cut_off)


def add_all(rolls: Iterable[Distribution]) -> Distribution:
    """Takes the rolls as they come, so that a sum past a limit is refused before any adding."""
    terms, outcomes, width = [], 1, 0
    for roll in rolls:
        terms.append(roll)
        outcomes, width = outcomes + len(roll) - 1, width + bits(roll) - 1
        if len(terms) > 2:
            check_size(outcomes, width)
    return reduce(add, terms) if terms else constant(0)


def repeat(roll: Distribution, times: int) -> Distribution:
    """The sum of `times` independent rolls."""
    low, high = bounds(roll)
    check_range(low * times, high * times)
    cut_off = cut_of(roll) if times else None
    cut_off = cut_off and moved(cut_off, scaled(reach(roll), (times - 1, times - 1)), times)
    if times == 0 or low == high:
        return constant(low * times, cut_off)
    if times == 1:
        return roll
    uniform, step = is_uniform(roll), spacing(roll)
    base = len(roll) if uniform else roll.total
    slots, width = (high - low) // step * times + 1, times * log2(base)
    check_size((len(roll) - 1) * times + 1, width)
    total = base**times
    if uniform:
        ways = _uniform_power(base, times)
        return from_slots(ways, low=low * times, step=step, total=total, cut_off=cut_off)
    if not packing_pays(distinct_rolls(len(roll), times) * times, slots):
        sums = {0: 1}
        for rolled in range(times):
            sums = _paired(sums, int(rolled * log2(base)), roll, operator.add)
        return in_order(sums, total, cut_off)
    _charge_packed(cost.powers(1, slots * width), slots, width)
    power = pack(roll, step, total.bit_length()) ** times
    return unpack(power, low=low * times, step=step, total=total, cut_off=cut_off)


def _charge_packed(multiplying: float, slots: int, width: float) -> None:
    memory = cost.product_bytes(slots * width) + cost.table_bytes(slots, 0)
    budget.expect(multiplying + cost.conversions(slots, width))  # it has to be unpacked too
    budget.charge(multiplying, memory)


def _uniform_power(sides: int, dice: int) -> list[int]:
    """Coefficients of P = ((1 - x^sides) / (1 - x))^dice.

    Equating coefficients in the differential equation for P'/P gives each from three earlier
    ones. The list is symmetric, so only half is computed.
    """
    span, width = dice * (sides - 1), dice * log2(sides)
    budget.charge(cost.additions(4 * span, width) + cost.conversions(span, width))
    ways = [0] * sides + [1]
    for i in range(span // 2):
        ways.append(
            (
                (i + dice) * ways[-1]
                + (i + 1 - sides - dice * sides) * ways[i + 1]
                + (span + sides - i) * ways[i]
            )
            // (i + 1)
        )
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def holds(a: Distribution, b: Distribution, relation: Relation) -> Distribution:
    """1 when the comparison is true, else 0."""
    check_size(1, bits(a) + bits(b) - 1)
    weights: dict[int, int] = defaultdict(int)
    for sign, ways in zip((1, 0, -1), contest_ways(a, b), strict=True):
        if ways:
            weights[int(relation(sign, 0))] += ways
    return in_order(weights, a.total * b.total, within(cut_anywhere(a, b), (0, 1)))


def in_order(weights: dict[int, int], total: int, cut_off: CutOff | None) -> Distribution:
    """Sorts the outcomes, and takes the weights out of `weights` as plain integers."""
    budget.charge(cost.conversions(len(weights), total.bit_length()) + cost.steps(3 * len(weights)))
    return result({x: int(weights.pop(x)) for x in sorted(weights)}, total, cut_off)
