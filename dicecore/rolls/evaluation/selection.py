"""The total of a term or a pool: its dice go through their steps, and are summed or scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import takewhile
from math import inf, prod

from dicecore.exact.arithmetic import add_all, repeat, transform
from dicecore.exact.cut_offs import CutOff, scaled, within
from dicecore.exact.distribution import Distribution, bounds, constant, cut_of, cut_short, reach
from dicecore.exact.mixing import Cases, mix, together
from dicecore.exact.pools.groups import Groups, Score, dice_in
from dicecore.exact.pools.keeping import kept_sum
from dicecore.rolls.evaluation.pool_cases import PoolCases, check_cases
from dicecore.rolls.evaluation.single_dice import acts_on_each_die, worth
from dicecore.rolls.syntax.steps import Clamp, Explode, Keep, Span, Step, window_after


@dataclass(slots=True)
class Member:
    """Some number of one kind of die, with the steps that only they take."""

    counts: Distribution
    die: Distribution
    steps: Sequence[Step]
    span: Span


def total(
    members: Sequence[Member], shared: Sequence[Step], score: Score | None, tolerance: Fraction
) -> Distribution:
    """`shared` steps take all the members' dice together. With several members, they add none."""
    if all(map(acts_on_each_die, shared)):
        return add_all(
            total_of_one(member, [*member.steps, *shared], score, tolerance) for member in members
        )
    own_steps = any(member.steps for member in members)
    if not own_steps and (simple := _simply(members, shared, score)) is not None:
        return simple
    pool = pooled(members, shared[0], tolerance)
    sums = _finished(pool, shared, score, members[0].die, tolerance)
    return _with_unfollowed(sums, pool.cut_off, members, shared, score)


def pooled(members: Sequence[Member], then: Step | None, tolerance: Fraction) -> PoolCases:
    """The members' dice together, after their own steps. `then` is the step that will follow."""
    choices, cut_off = [], Fraction(0)
    for member in members:
        own = _cases_of(member, member.steps, then, tolerance)
        choices.append(own.cases)
        cut_off = cut_off + own.cut_off if own.cut_off else cut_off
        check_cases(prod(map(len, choices)))
    cases = [(w, [group for part in parts for group in part]) for w, parts in together(choices)]
    pool = PoolCases(cases, members[0].die, tolerance, members[0].span)
    pool.cut_off = cut_off
    return pool


def total_of_one(
    member: Member, steps: Sequence[Step], score: Score | None, tolerance: Fraction
) -> Distribution:
    if (simple := _simply([member], steps, score)) is not None:
        return simple
    if not all(map(acts_on_each_die, steps)):
        pool = _cases_of(member, (), None, tolerance)
        sums = _finished(pool, steps, score, member.die, tolerance)
        return _with_unfollowed(sums, pool.cut_off, [member], steps, score)
    each = tolerance / max(1, bounds(member.counts)[1]) if steps else tolerance
    one = worth(member.die, steps, score, member.die, each)
    summed = mix((ways, repeat(one, dice)) for dice, ways in _most_first(member.counts))
    cut = cut_of(member.counts)
    return cut_short(summed, cut and within(cut, scaled(cut[1:], reach(one))))


def _simply(
    members: Sequence[Member], steps: Sequence[Step], score: Score | None
) -> Distribution | None:
    """Most rolls only keep some of a fixed number of dice, and need no cases."""
    keeps = [step for step in steps if isinstance(step, Keep)]
    if len(keeps) < len(steps) or any(m.counts.total > 1 or cut_of(m.counts) for m in members):
        return None
    groups = [(member.die, bounds(member.counts)[0]) for member in members]
    if keeps:
        return _kept(groups, keeps, score)
    ((die, dice),) = groups
    return repeat(transform(die, score) if score else die, dice)


def _cases_of(
    member: Member, steps: Sequence[Step], then: Step | None, tolerance: Fraction
) -> PoolCases:
    cases: Cases[Groups] = [(ways, [(member.die, n)]) for n, ways in _most_first(member.counts)]
    pool = PoolCases(cases, member.die, tolerance, member.span)
    pool.cut_off = member.counts.cut_off
    pool.take(steps, then)
    return pool


def _finished(
    pool: PoolCases,
    steps: Sequence[Step],
    score: Score | None,
    fresh: Distribution,
    tolerance: Fraction,
) -> Distribution:
    """The last steps are the cheap ones: no cases need listing for them."""
    tail = list(takewhile(acts_on_each_die, reversed(steps)))[::-1]
    head = steps[: len(steps) - len(tail)]
    clamps = [step for step in tail if isinstance(step, Clamp)]
    last = takewhile(lambda step: isinstance(step, Keep), reversed(head))
    keeps = [step for step in last if isinstance(step, Keep)][::-1] if clamps == tail else []
    pool.take(head[: len(head) - len(keeps)], keeps[0] if keeps else None)
    if keeps:
        scored = _after_clamps(clamps, score)
        sums = ((weight, _kept(groups, keeps, scored)) for weight, groups in pool.cases)
        return mix(sums)
    each = tolerance / max(1, *(dice_in(groups) for _, groups in pool.cases))

    @cache
    def summed(die: Distribution, dice: int) -> Distribution:
        return repeat(summed(die, 1), dice) if dice != 1 else worth(die, tail, score, fresh, each)

    sums = (
        (weight, add_all([constant(0), *(summed(*group) for group in groups)]))
        for weight, groups in pool.cases
    )
    return mix(sums)


def _with_unfollowed(
    sums: Distribution,
    chance: Fraction,
    members: Sequence[Member],
    steps: Sequence[Step],
    score: Score | None,
) -> Distribution:
    """The cases that were left out have more dice. Mostly, that can't lower the total."""
    if not chance:
        return sums
    every = [*steps, *(step for member in members for step in member.steps)]
    rising = (
        not score
        and all(reach(member.die)[0] >= 0 and not member.counts.cut_off for member in members)
        and all(map(_never_lowers, every))
    )
    return cut_short(sums, CutOff(chance, bounds(sums)[0] if rising else -inf))


def _never_lowers(step: Step) -> bool:
    if isinstance(step, Keep):
        return step.drop or step.high
    return isinstance(step, Explode) and step.kind != "penetrating"


def _kept(groups: Groups, keeps: Sequence[Keep], score: Score | None) -> Distribution:
    rolled = [group for group in groups if group[1]]
    return kept_sum(rolled, window_after(keeps, dice_in(rolled)), score)


def _after_clamps(clamps: Sequence[Clamp], score: Score | None) -> Score | None:
    changes: list[Score] = [*clamps, *([score] if score else [])]
    return (lambda face: reduce(lambda x, change: change(x), changes, face)) if clamps else score


def _most_first(counts: Distribution) -> list[tuple[int, int]]:
    """If any number of dice passes a limit, the largest does: so it is tried first."""
    return list(counts.weights.items())[::-1]
