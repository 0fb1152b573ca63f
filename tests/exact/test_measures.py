"""Measures of a pool, and the reruns over them, against a list of every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from dicecore import evaluate, run_program
from dicecore.exact.arithmetic import fair_die
from dicecore.exact.pools.groups import Pool, Window, pool_of
from dicecore.exact.pools.joint import joint_ways
from dicecore.exact.pools.measures import TOTAL, Pattern, Ranked, Scored, scored
from dicecore.exact.pools.partial_rolls import PartialPool
from dicecore.exact.pools.reruns import Reruns

FACES = tuple(range(-2, 5))
GROUP = st.tuples(st.lists(st.sampled_from(FACES), min_size=1, max_size=4), st.integers(1, 3))
RANKS = st.lists(st.integers(0, 4), max_size=3).map(sorted).map(tuple)
MEASURE = st.one_of(
    st.sampled_from([TOTAL, *Pattern]),
    st.builds(Ranked, RANKS | st.integers(0, 7).map(range), st.booleans()),
    st.builds(Scored, st.just(FACES), st.tuples(*[st.integers(-9, 9)] * len(FACES))),
)


def by_hand(measure, kept):
    if measure is Pattern.MATCHING:
        return max(Counter(kept).values(), default=0)
    if measure is Pattern.STRAIGHT:
        return max(n for n in range(8) for low in FACES if set(range(low, low + n)) <= set(kept))
    if isinstance(measure, Scored):
        return sum(measure.scores[FACES.index(face)] for face in kept)
    ordered = sorted(kept, reverse=measure.from_top)
    return sum(face * measure.ranks.count(rank) for rank, face in enumerate(ordered))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    groups=st.lists(GROUP, min_size=1, max_size=2),
    above=st.sampled_from([0, 0, 1]),
    below=st.sampled_from([0, 0, 1, 2]),
    measures=st.lists(MEASURE, min_size=1, max_size=3),
)
def test_any_measures_of_any_pool_match_enumeration(groups, above, below, measures):
    dice = [faces for faces, count in groups for _ in range(count)]
    keep = max(0, len(dice) - above - below)
    window = Window(above, keep, len(dice) - above - keep)
    kept = (sorted(roll, reverse=True)[above : above + keep] for roll in product(*dice))
    expected = Counter(tuple(by_hand(measure, roll) for measure in measures) for roll in kept)
    pool = Pool([(fair_die(faces), count) for faces, count in groups], window)
    assert Counter(joint_ways(pool, measures)) == expected


def test_work_runs_once_for_each_case_that_it_can_tell_apart():
    roll = PartialPool([(1, pool_of(fair_die(range(1, 11)), 30))], Fraction(0))
    reruns = Reruns()

    def count(faces):
        return reruns.answer(0, faces, lambda pool, _: scored(pool.faces, faces.__contains__))

    runs = list(reruns.outcomes([lambda: roll], lambda: not count(range(6, 11)) and count((1,))))
    assert len(runs) == 61
    assert sum(ways for _, ways in runs) == 10**30
    assert sum(ways for ones, ways in runs if ones) == 5**30 - 4**30


def test_a_function_may_sum_its_dice_past_the_limit_on_totals():
    (output,) = run_program("function: f S:s { result: S / 10^14 } output [f 30d(d10 * 10^14)]")
    assert output.distribution == evaluate("30d10")
