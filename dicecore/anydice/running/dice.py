"""Making dice, and arithmetic on them. Equal work gives the same object, so calls can be reused."""

import operator
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from dicecore import limits
from dicecore.anydice.running import shares
from dicecore.anydice.running.machine import ENTRY_BYTES, Machine
from dicecore.anydice.running.shares import Share
from dicecore.anydice.running.values import EMPTY, Dice, Empty
from dicecore.errors import TooLargeError
from dicecore.exact import arithmetic, cost
from dicecore.exact.distribution import Distribution, bits, constant, memory_of, result
from dicecore.exact.mixing import mix
from dicecore.exact.pools.groups import pool_of
from dicecore.exact.pools.joint import measured
from dicecore.exact.pools.measures import Ranked
from dicecore.exact.sizes import check_size

Operation = Callable[[int, int], int]
Results = dict[int | Dice | Empty, int]  # each with its weight

_ZERO = Dice(constant(0))
_FEW_FACES = 24  # dice this small are recognised by their faces
_SHARE_STEPS = 60  # for arithmetic on one share


def die_of(machine: Machine, roll: Distribution, share: Share = 1) -> Dice:
    """In lowest terms: a program can't see weights, and short ones are quicker."""
    weights = roll.weights
    if share != 1:
        machine.spend(_SHARE_STEPS)
    elif len(weights) == 1:
        return certain(machine, next(iter(weights)))
    roll = arithmetic.in_lowest_terms(roll)
    machine.make_room(ENTRY_BYTES + 3 * memory_of(roll))
    die = Dice(roll, 1, share)
    if len(weights) > _FEW_FACES:
        return die
    same: Dice = machine.known.setdefault((share, *roll.weights.items()), die)
    return same


def share_of(*rolled: Dice) -> Share:
    return shares.of_all([dice.share for dice in rolled])


def weighted(machine: Machine, ways: Mapping[int, int], share: Share = 1) -> Dice:
    machine.spend(80 + 4 * len(ways))
    weights = {face: ways[face] for face in sorted(ways)}
    return die_of(machine, result(weights, sum(weights.values()), None), share)


def certain(machine: Machine, number: int) -> Dice:
    return shifted(machine, _ZERO, number)


def with_sides(machine: Machine, sides: int) -> Dice:
    check_size(abs(sides), 1)
    faces = range(1, sides + 1) if sides > 0 else range(sides, 0) or range(1)
    return die_of(machine, arithmetic.fair_die(faces))


def with_faces(machine: Machine, faces: tuple[int, ...]) -> Dice | Empty:
    machine.make_room(machine.number_bytes * len(faces))  # they are kept, as a key
    return weighted(machine, Counter(faces)) if faces else EMPTY


def pool(machine: Machine, count: int, dice: Dice) -> Dice:
    """Rolls of the dice's sum, or below 0, of its negative. One roll of a pool is that pool."""
    if count < 0:
        return pool(machine, -count, machine.once(negated, shifted(machine, dice, 0)))
    if count == 0:
        return _ZERO
    if count == 1:
        return dice
    if count > limits.MAX_SEQUENCE:
        raise TooLargeError(
            f"This has more dice than the limit of {limits.MAX_SEQUENCE:,}. Use fewer."
        )
    die = dice.sum
    faces = min(count * len(die), 10**6)
    machine.make_room(min(cost.table_bytes(faces, count * bits(die)), 10**7))  # its sum, to come
    return Dice(die, count, dice.share)


def pool_of_varying_size(machine: Machine, counts: Dice, dice: Dice) -> Dice:
    cases = counts.sum.weights.items()
    roll = mix((ways, pool(machine, n, dice).sum) for n, ways in cases)
    share = shares.of_one((ways, shares.of_many(dice.share, abs(n))) for n, ways in cases)
    return die_of(machine, roll, shares.of_all([counts.share, share]))


def shifted(machine: Machine, dice: Dice, shift: int) -> Dice:
    if dice.base:
        dice, shift = dice.base, shift + dice.shift
    return dice if shift == 0 and dice.count == 1 else machine.once(_shifted, dice, shift)


def _shifted(machine: Machine, base: Dice, shift: int) -> Dice:
    dice = Dice(None, 1, base.share)
    dice.base, dice.shift = base, shift
    return dice


def added(machine: Machine, a: Dice, b: Dice) -> Dice:
    return shifted(machine, machine.once(_added, a.base or a, b.base or b), a.shift + b.shift)


def _added(machine: Machine, a: Dice, b: Dice) -> Dice:
    return die_of(machine, arithmetic.add(a.sum, b.sum), share_of(a, b))


def negated(machine: Machine, dice: Dice) -> Dice:
    if dice.base:
        return shifted(machine, machine.once(negated, dice.base), -dice.shift)
    return pool(machine, dice.count, die_of(machine, arithmetic.negate(dice.die), dice.die_share))


def changed(machine: Machine, change: Callable[[int], int], dice: Dice) -> Dice:
    return die_of(machine, arithmetic.transform(dice.sum, change), dice.share)


def paired(machine: Machine, operation: Operation, a: Dice, b: Dice) -> Dice:
    machine.spend(4 * len(a.sum) * len(b.sum))  # the operation is ours, not one of Python's
    if len(a.sum) < len(b.sum):  # it has costs for each outcome of its second roll
        roll = arithmetic.pairwise(b.sum, a.sum, lambda y, x: operation(x, y))
    else:
        roll = arithmetic.pairwise(a.sum, b.sum, operation)
    return die_of(machine, roll, share_of(a, b))


def compared(machine: Machine, relation: Operation, a: Dice, b: Dice) -> Dice:
    a_base, b_base, lead = a.base or a, b.base or b, b.shift - a.shift
    if b_base is _ZERO:
        return machine.once(_against_number, relation, a_base, lead)
    if a_base is _ZERO:
        return machine.once(_against_number, MIRRORED[relation], b_base, -lead)
    return machine.once(_against_dice, relation, a_base, shifted(machine, b_base, lead))


MIRRORED: dict[Operation, Operation] = {
    operator.lt: operator.gt,
    operator.gt: operator.lt,
    operator.le: operator.ge,
    operator.ge: operator.le,
    operator.eq: operator.eq,
    operator.ne: operator.ne,
}


def _against_dice(machine: Machine, relation: Operation, a: Dice, b: Dice) -> Dice:
    roll = arithmetic.holds(a.sum, b.sum, lambda x, y: bool(relation(x, y)))
    return die_of(machine, roll, share_of(a, b))


def _against_number(machine: Machine, relation: Operation, dice: Dice, number: int) -> Dice:
    outcomes, running = machine.once(_running_sums, dice)
    below, equal = running[bisect_left(outcomes, number)], dice.sum.weights.get(number, 0)
    above = running[-1] - below - equal
    true = below * relation(-1, 0) + equal * relation(0, 0) + above * relation(1, 0)
    ways = {x: w for x, w in enumerate((running[-1] - true, true)) if w}
    return weighted(machine, ways, dice.share)


def _running_sums(machine: Machine, dice: Dice) -> tuple[list[int], list[int]]:
    roll = dice.sum
    machine.make_room(cost.table_bytes(len(roll), bits(roll)))
    return list(roll), arithmetic.ways_below(roll)


def ranked(machine: Machine, dice: Dice, ranks: range | tuple[int, ...]) -> Dice:
    """The sum of the pool's dice at these ranks, where 0 is the highest. All of them exist."""
    if not ranks:
        return _ZERO
    machine.spend(2 * len(ranks))
    if len(ranks) == len(set(ranks)) == dice.count:
        return shifted(machine, dice, 0)
    return die_of(machine, measured(pool_of(dice.die, dice.count), Ranked(ranks)), dice.share)


def mixture(machine: Machine, results: Results, rolled: Iterable[Dice]) -> Dice | Empty:
    """One die from a function's results for the ways that the `rolled` dice fall."""
    shifts: dict[Dice, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    machine.spend(4 * len(results))
    for one, ways in results.items():
        if isinstance(one, int):
            shifts[_ZERO][one] += ways
        elif one is not EMPTY:
            shifts[one.base or one][one.shift] += ways
    if not shifts:
        return EMPTY
    parts = [(sum(ways.values()), base.share) for base, ways in shifts.items()]
    parts += [(results[EMPTY], 0)] if EMPTY in results else []
    machine.spend(_SHARE_STEPS * sum(share != 1 for _, share in parts))
    share = shares.of_all([shares.of_one(parts), share_of(*rolled)])
    if shifts.keys() == {_ZERO}:
        return weighted(machine, shifts[_ZERO], share)

    def cases() -> Iterator[tuple[int, Distribution]]:
        for base, ways in shifts.items():
            weight = sum(ways.values())
            if len(ways) == 1:
                (shift,) = ways
                yield weight, arithmetic.add(base.sum, constant(shift)) if shift else base.sum
            else:
                bonus = result({shift: ways[shift] for shift in sorted(ways)}, weight, None)
                yield weight, bonus if base is _ZERO else arithmetic.add(base.sum, bonus)

    return die_of(machine, mix(cases()), share)
