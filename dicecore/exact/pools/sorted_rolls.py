"""List every way that a pool can fall, for work that looks at each of its dice."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits
from dicecore.exact.sizes import check_size, distinct_rolls


def sorted_rolls(
    die: Distribution, dice: int, *, highest_first: bool
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way for the dice to fall when order doesn't matter, with its weight."""
    rolls, width = distinct_rolls(len(die), dice), dice * bits(die)
    check_size(1, width - dice)
    shorter = distinct_rolls(len(die) + 1, dice - 1)
    budget.charge(
        cost.plain_products(rolls + 6 * shorter, width, bits(die)) + cost.steps(rolls * dice / 12),
        cost.table_bytes(rolls / 2 + shorter, width),
    )
    faces = sorted(die, reverse=highest_first)
    ways = [die.weights[face] for face in faces]
    # For each roll of the dice so far: its last face, how many dice show that, and its weight.
    so_far = [(0, 0, 1)]
    for rolled in range(1, dice):
        longer = []
        for last, run, weight in so_far:
            weight *= rolled
            longer.append((last, run + 1, weight * ways[last] // (run + 1)))
            longer += [(face, 1, weight * ways[face]) for face in range(last + 1, len(faces))]
        so_far = longer
    weights = []
    for last, run, weight in so_far:
        weight *= dice
        weights.append(weight * ways[last] // (run + 1))
        weights += [weight * later for later in ways[last + 1 :]]
    return zip(combinations_with_replacement(faces, dice), weights, strict=True)
