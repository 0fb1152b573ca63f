"""Parts of a pool: the dice that pass a test, and the faces that its kept dice show."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import comb

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits, constant, cut_anywhere, held, trusted
from dicecore.exact.mixing import Cases, together
from dicecore.exact.pools.groups import Groups, Window, pool_bits
from dicecore.exact.sizes import check_size

Test = Callable[[int], bool]


def parted(die: Distribution, test: Test) -> tuple[Distribution | None, Distribution | None]:
    """The faces that pass and those that don't, each with the ways that it has on the die."""
    budget.charge(cost.steps(6 * len(die)) + cost.CALL / 2)
    passing: dict[int, int] = {}
    failing: dict[int, int] = {}
    for face, ways in die.weights.items():
        (passing if test(face) else failing)[face] = ways
    hit, miss = (
        held(trusted(part, sum(part.values()), cut_anywhere(die))) if part else None
        for part in (passing, failing)
    )
    return hit, miss


def rerolled(die: Distribution, test: Test, fresh: Distribution) -> Distribution:
    """With each face that passes replaced by a roll of `fresh`."""
    budget.charge(cost.plain_products(4 * (len(die) + len(fresh)), bits(die), bits(fresh)))
    check_size(1, bits(die) + bits(fresh) - 1)
    weights = {x: ways * fresh.total for x, ways in die.weights.items() if not test(x)}
    if not (again := die.total - sum(weights.values()) // fresh.total):
        return die
    for face, ways in fresh.weights.items():
        weights[face] = weights.get(face, 0) + again * ways
    return held(trusted(dict(sorted(weights.items())), die.total * fresh.total, cut_anywhere(die)))


def splits(groups: Groups, test: Test) -> Cases[tuple[Groups, Groups]]:
    """Each way for the pool to divide into dice that pass and dice that don't."""
    choices = []
    for die, dice in groups:
        hit, miss = parted(die, test)
        if not hit or not miss:
            choices.append([(1, ([(die, dice)], []) if hit else ([], [(die, dice)]))])
            continue
        check_size(1, width := pool_bits([(die, dice)]))
        budget.charge(cost.fractions(dice + 1, width))
        choices.append(
            [
                (
                    comb(dice, hits) * hit.total**hits * miss.total ** (dice - hits),
                    ([(hit, hits)], [(miss, dice - hits)]),
                )
                for hits in range(dice + 1)
            ]
        )
    return [
        (
            weight,
            (
                [group for hits, _ in parts for group in hits if group[1]],
                [group for _, misses in parts for group in misses if group[1]],
            ),
        )
        for weight, parts in together(choices)
    ]


def kept_faces(groups: Groups, window: Window) -> Cases[Groups]:
    """Each way for the window's dice to fall, as groups of dice with one face each."""
    check_size(1, width := pool_bits(groups))
    reach = window.skip + window.keep
    hands: dict[tuple[int, ...], int] = {(): 1}
    for die, dice in groups:
        for _ in range(dice):
            turns = len(hands) * len(die)
            budget.charge(
                cost.steps(turns * (12 + reach)) + cost.plain_products(turns, width, bits(die)),
                cost.table_bytes(min(turns, 4 * len(hands)), width + 64 * reach),
            )
            grown: dict[tuple[int, ...], int] = defaultdict(int)
            for hand, ways in hands.items():
                for face, copies in die.weights.items():
                    nearest = sorted((*hand, face), reverse=window.from_top)[:reach]
                    grown[tuple(nearest)] += ways * copies
            hands = grown
    kept: dict[tuple[int, ...], int] = defaultdict(int)
    for hand, ways in hands.items():
        kept[hand[window.skip :]] += ways
    budget.charge(cost.steps(len(kept) * (40 + 6 * window.keep)), len(kept) * 100 * window.keep)
    faces = {face: constant(face) for die, _ in groups for face in die}
    return [
        (ways, [(faces[face], dice) for face, dice in Counter(hand).items()])
        for hand, ways in kept.items()
    ]
