"""A named roll: a pool that keeps its dice, or a plain total."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial, reduce
from math import prod
from operator import add
from typing import NamedTuple

from dicecore.exact import budget, cost
from dicecore.exact.arithmetic import add_all, repeat, transform
from dicecore.exact.distribution import Distribution
from dicecore.exact.mixing import Cases, common_scale
from dicecore.exact.pools.features import (
    Ends,
    Feature,
    looked_at,
    most_alike,
    score_of,
    swept_features,
)
from dicecore.exact.pools.groups import Groups, Window, pool_bits
from dicecore.exact.pools.keeping import kept_sum
from dicecore.exact.pools.observing import Measure, Ranked, Scored, observed
from dicecore.exact.pools.partial_rolls import Hidden, Joint
from dicecore.exact.sizes import check_size
from dicecore.exact.tally import all_outcomes

_FEW_SIDES = 30  # past this, the numbers in `most_alike` grow too long to pay


class Hand(NamedTuple):
    """Dice that are rolled together, and those of them that are kept."""

    groups: Groups
    window: Window


class HiddenTotal(Hidden[Feature]):
    """Only its sum can be asked for."""

    def __init__(self, roll: Distribution) -> None:
        super().__init__(roll.total)
        self._roll, self.cut_off = roll, roll.cut_off

    def joint(self, measures: Sequence[Feature]) -> Joint:
        return {(total,): ways for total, ways in self._roll.weights.items()}


class HiddenPool(Hidden[Feature]):
    """One of several hands, as where dice explode or their number is rolled."""

    def __init__(self, hands: Cases[Hand], unfollowed: Fraction) -> None:
        self._hands = [Hand([g for g in hand.groups if g[1]], hand.window) for _, hand in hands]
        self._width = max(pool_bits(hand.groups) for hand in self._hands)
        check_size(1, self._width)
        budget.charge(cost.CALL * len(hands) + cost.powers(len(hands), self._width))
        self._scales, total = common_scale([(ways, _total(hand)) for ways, hand in hands])
        super().__init__(total)
        dice = {id(die): die for hand in self._hands for die, _ in hand.groups}
        self.faces = all_outcomes(dice.values())
        self.cut_off = unfollowed + max(
            sum(die.cut_off * count for die, count in hand.groups if die.cut_off)
            for hand in self._hands
        )

    def joint(self, measures: Sequence[Feature]) -> Joint:
        if self._scales == [1]:
            return _joint(self._hands[0], measures)
        ways: dict[tuple[int, ...], int] = defaultdict(int)
        for scale, hand in zip(self._scales, self._hands, strict=True):
            table = _joint(hand, measures)
            budget.charge(
                cost.plain_products(3 * len(table), self._width, scale.bit_length()),
                2 * cost.table_bytes(len(ways) + len(table), self.total.bit_length()),
            )
            for answers, weight in table.items():
                ways[answers] += scale * weight
        return ways


def _total(hand: Hand) -> int:
    return prod(die.total**dice for die, dice in hand.groups)


def _joint(hand: Hand, features: Sequence[Feature]) -> Joint:
    """By the quickest method that can answer these."""
    groups, window = hand
    if not window.keep:
        return {(0,) * len(features): _total(hand)}
    if len(features) == 1 and not isinstance(only := features[0], str):
        roll = _summed(groups, looked_at(only, window), only)
        scale = _total(hand) // roll.total
        budget.charge(cost.plain_products(2 * len(roll), pool_bits(groups), scale.bit_length()))
        return {(answer,): ways * scale for answer, ways in roll.weights.items()}
    (die, dice), *others = groups
    if (
        list(features) == ["matching"]
        and not others
        and dice == window.keep
        and die.total <= _FEW_SIDES
    ):
        return most_alike(die, dice)
    measures = [[_measure(one, die, window) for one in features] for die, _ in groups]
    by_face = all(isinstance(measure, Scored) for measure in measures[0])
    if None in measures[0] or (len(groups) > 1 and not by_face):
        return swept_features(groups, window, features)
    tables = (
        observed(die, dice, list(filter(None, each)))
        for (die, dice), each in zip(groups, measures, strict=True)
    )
    return reduce(partial(_added, pool_bits(groups)), tables)


def _summed(groups: Groups, window: Window, feature: Feature) -> Distribution:
    assert not isinstance(feature, str)
    score = None if isinstance(feature, Ends) else partial(score_of, feature)
    if window.above or window.below:
        return kept_sum(groups, window, score)
    return add_all(repeat(transform(die, score) if score else die, dice) for die, dice in groups)


def _measure(feature: Feature, die: Distribution, window: Window) -> Measure | None:
    if isinstance(feature, str):
        return None
    seen = looked_at(feature, window)
    if not (seen.above or seen.below):
        budget.charge(cost.steps(4 * len(die)))
        return Scored(tuple(score_of(feature, face) for face in die))
    if isinstance(feature, Ends):
        return Ranked((0,) * seen.above + (1,) * seen.keep + (0,) * seen.below)
    return None


def _added(
    width: float, some: dict[tuple[int, ...], int], more: dict[tuple[int, ...], int]
) -> dict[tuple[int, ...], int]:
    budget.charge(cost.plain_products(8 * len(some) * len(more), width / 2, width / 2))
    ways: dict[tuple[int, ...], int] = defaultdict(int)
    for answers, weight in more.items():
        for others, other_weight in some.items():
            ways[tuple(map(add, answers, others))] += weight * other_weight
        budget.expect(0, 2 * cost.table_bytes(len(ways), width))
    return ways
