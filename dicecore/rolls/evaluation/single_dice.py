"""Steps that treat each die by itself, so that one die can stand for them all."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf

from dicecore import limits
from dicecore.exact.arithmetic import add, fair_die, transform
from dicecore.exact.cut_offs import CutOff, moved, scaled
from dicecore.exact.distribution import (
    Distribution,
    bounds,
    constant,
    cut_short,
    reach,
)
from dicecore.exact.mixing import mix
from dicecore.exact.pools.exploding import chain, depth_within
from dicecore.exact.pools.groups import Score
from dicecore.exact.pools.subpools import parted, rerolled
from dicecore.rolls.syntax.steps import Clamp, Explode, Faces, KeepFaces, Modifiers, Reroll, Step
from dicecore.rolls.syntax.tree import Dice, Fault


def acts_on_each_die(step: Step) -> bool:
    if isinstance(step, Reroll | Explode):
        return step.most is None
    return isinstance(step, Clamp | KeepFaces)


def fresh_die(term: Dice) -> Distribution:
    """One die of the term as it is rolled, after the rerolls that belong to it."""
    return _after_own_rerolls(fair_die(term.faces), term)


def with_sides(term: Dice, sides: int) -> tuple[Dice, Distribution]:
    """For `d(size)`."""
    if sides < 1:
        raise Fault(f"There is no die with {sides} sides. Keep it at 1 or more.", term.die_span)
    limits.whole_number(sides, "The number of sides", 1, limits.MAX_SIDES)
    return with_die(
        term, fresh_die(replace(term, faces=range(1, sides + 1), modifiers=Modifiers()))
    )


def with_die(term: Dice, die: Distribution) -> tuple[Dice, Distribution]:
    """The term once its die, and so its highest face, is known; and that die as it is rolled."""
    modifiers, top = term.modifiers, Faces(listed=frozenset([bounds(die)[1]]))
    explodes = any(isinstance(step, Explode) for step in modifiers.steps)
    if die.cut_off and (explodes or modifiers.reroll or modifiers.reroll_once):
        raise Fault(
            "A roll that has no highest total can't be rerolled or exploded again. Remove one.",
            (term.die_span[1], term.span[1]),
        )
    steps = tuple(
        replace(step, faces=step.faces | top)
        if isinstance(step, Explode) and step.faces.top
        else step
        for step in modifiers.steps
    )
    term = replace(term, modifiers=replace(modifiers, steps=steps))
    return term, _after_own_rerolls(die, term)


def _after_own_rerolls(die: Distribution, term: Dice) -> Distribution:
    modifiers = term.modifiers
    if modifiers.reroll:
        die = _without(die, Reroll(modifiers.reroll, endless=True), term)
    if modifiers.reroll_once:
        die = rerolled(die, modifiers.reroll_once, die)
    for step in modifiers.steps:
        if isinstance(step, Reroll | Explode) and step.endless and step.most is None:
            _without(die, step, term)
    return die


def _without(die: Distribution, step: Reroll | Explode, term: Dice) -> Distribution:
    if others := parted(die, step.faces)[1]:
        return others
    cause = "every face explodes. Leave at least one that doesn't."
    if isinstance(step, Reroll):
        cause = "every face is rerolled. Reroll fewer, or only once."
    raise Fault(f"This roll never ends: {cause}", (term.die_span[1], term.span[1]))


def after_reroll(die: Distribution, step: Reroll, fresh: Distribution) -> Distribution:
    standing = parted(fresh, step.faces)[1] if step.endless else fresh
    assert standing  # `fresh_die` has refused the rest
    return rerolled(die, step.faces, standing)


def as_extra(die: Distribution, step: Explode) -> Distribution:
    """The faces as they count on a die that was earned by exploding."""
    return add(die, constant(-1)) if step.kind == "penetrating" else die


def worth(
    die: Distribution,
    steps: Sequence[Step],
    score: Score | None,
    fresh: Distribution,
    tolerance: Fraction,
) -> Distribution:
    """What one die adds to the total, with all that it explodes into.

    Each endless explosion may cut off a chance of `tolerance`.
    """
    if not steps:
        return transform(die, score) if score else die
    step, rest = steps[0], steps[1:]
    match step:
        case Reroll():
            return worth(after_reroll(die, step, fresh), rest, score, fresh, tolerance)
        case Clamp():
            return worth(transform(die, step), rest, score, fresh, tolerance)
        case KeepFaces():
            hit, miss = parted(die, step.faces)
            kept, dropped = (miss, hit) if step.drop else (hit, miss)
            cases = [(kept.total, worth(kept, rest, score, fresh, tolerance))] if kept else []
            return mix(cases + ([(dropped.total, constant(0))] if dropped else []))
        case Explode(kind="compound"):
            whole = _exploded(die, step, (), None, fresh, tolerance)
            return worth(whole, rest, score, fresh, tolerance)
        case Explode():
            return _exploded(die, step, rest, score, fresh, tolerance)
    raise AssertionError(f"{step} needs the whole pool")


def _exploded(
    die: Distribution,
    step: Explode,
    rest: Sequence[Step],
    score: Score | None,
    fresh: Distribution,
    tolerance: Fraction,
) -> Distribution:
    hit, miss = parted(die, step.faces)
    if not hit:
        return worth(die, rest, score, fresh, tolerance)
    hot, stopping = parted(fresh, step.faces) if step.endless else (None, fresh)
    assert stopping  # `fresh_die` has refused the rest
    depth, unfollowed = 1, Fraction(0)
    if hot:
        again = hot.total, fresh.total
        depth, unfollowed = depth_within(tolerance, (hit.total, die.total), again)

    def later(part: Distribution) -> Distribution:
        return worth(part, rest, score, fresh, tolerance / (depth + 1) if rest else tolerance)

    first, extra, cut_off = later(hit), later(as_extra(stopping, step)), None
    if hot:
        last, link = extra, later(as_extra(hot, step))
        extra = chain(last, link, again, depth)
        # What was not followed has at least `depth` links between its first and last rolls.
        cut_off = CutOff(unfollowed, *scaled(reach(link), (depth, inf)))
        cut_off = moved(moved(cut_off, reach(first)), reach(last))
    cases = [(miss.total, later(miss))] if miss else []
    return cut_short(mix([*cases, (hit.total, add(extra, first))]), cut_off)
