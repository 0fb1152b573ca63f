"""Whether two distributions are the same, as far as they were worked out."""

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution


def alike(a: Distribution, b: Distribution) -> bool:
    """Two ways of following explosions may differ by as much as they cut off."""
    if a is b:
        return True
    longest = max(a.total, b.total).bit_length()
    budget.charge(cost.conversions(3 * (len(a) + len(b)), longest))
    if not (slack := float(a.cut_off + b.cut_off)):
        return a.weights.keys() == b.weights.keys() and a == b
    ours, theirs = a.weights, b.weights
    gaps = (ours.get(x, 0) / a.total - theirs.get(x, 0) / b.total for x in ours.keys() | theirs)
    return all(abs(gap) <= slack + 1e-15 for gap in gaps)
