"""The dice that a term or a pool ends up with, for a roll that looks at more than their sum."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import takewhile

from dicecore.exact.distribution import Distribution
from dicecore.exact.mixing import Cases, refined
from dicecore.exact.pools.groups import Pool, dice_in
from dicecore.rolls.evaluation.selection import Member, pooled
from dicecore.rolls.syntax.steps import Keep, Step, window_after

PossiblePools = tuple[Cases[Pool], Fraction]  # with the chance of one that is not among them


def pools_of(
    members: Sequence[Member], shared: Sequence[Step], tolerance: Fraction
) -> PossiblePools:
    last = takewhile(lambda step: isinstance(step, Keep), reversed(shared))
    keeps = [step for step in last if isinstance(step, Keep)][::-1]
    pool = pooled(members, None, tolerance)
    pool.take(shared[: len(shared) - len(keeps)], keeps[0] if keeps else None)
    pools = [(ways, Pool(g, window_after(keeps, dice_in(g)))) for ways, g in pool.cases]
    return pools, pool.cut_off


def either_pools(
    test: Distribution, branches: Sequence[Callable[[], PossiblePools]]
) -> PossiblePools:
    cases = [(ways, branches[passed]()) for passed, ways in test.weights.items()]
    unfollowed = test.cut_off + max(chance for _, (_, chance) in cases)
    return refined(cases, lambda pools: pools[0]), unfollowed
