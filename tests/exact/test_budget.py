"""What is charged, and when. Times are for the benchmark: these tests count work."""

import operator
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import count, product, repeat

import pytest

from dicecore import (
    Distribution,
    TooLargeError,
    Tournament,
    compare,
    die,
    evaluate,
    highest,
    limits,
    raised_budget,
    risk_battle,
    risk_grid,
    risk_path,
    risk_round,
    run_program,
)
from dicecore.exact import arithmetic, budget, mixing
from dicecore.exact.pools import keeping
from dicecore.exact.pools.groups import Window
from dicecore.exact.tally import Tally

D6 = die(range(1, 7))


@pytest.mark.parametrize(
    "call",
    [
        lambda: evaluate("20d6"),
        lambda: evaluate("{4d8,4d6,4d4}kh5"),
        lambda: die(range(50)),
        lambda: compare(D6, D6),
        lambda: highest(D6, dice=4, keep=3),
        lambda: Tournament({"A": D6}),
        lambda: risk_round(3, 2),
        lambda: risk_battle(9, 9),
        lambda: risk_grid(9, 9),
        lambda: risk_path(9, [2, 2]),
    ],
)
def test_a_call_needs_exactly_what_it_is_charged(call):
    with budget.request() as first:
        call()
    with budget.request(), budget.at_most(first.spent * 1.000001):
        call()
    with pytest.raises(TooLargeError, match="limit"), budget.request():  # noqa: SIM117
        with budget.at_most(first.spent * 0.99):
            call()


def test_a_trial_gives_up_without_refusing_but_the_hopeless_is_refused_even_there():
    with pytest.raises(budget.Unfinished), budget.request(trial=limits.PAGE_WORK):
        evaluate("5000d6")
    with pytest.raises(TooLargeError), budget.request(trial=limits.PAGE_WORK):
        evaluate("1000d100kh900")


def test_results_count_against_memory_only_while_they_live():
    with budget.request() as account:
        roll = evaluate("1000d6")
        assert account.held > 1_000_000
        del roll
        assert account.held == 0


def test_operands_that_wait_in_nested_brackets_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 20_000_000)
    assert evaluate("+".join(["(1000d6 > 0)"] * 9)).mean == 9
    with pytest.raises(TooLargeError, match="memory"):
        evaluate("max(" + ",".join(["1000d6"] * 10) + ")")


@pytest.mark.parametrize("faces", [range(5_000_000), count()], ids=["range", "endless"])
def test_a_die_of_too_many_faces_is_refused(faces):
    with pytest.raises(TooLargeError, match="fewer faces"):
        die(faces)


def test_one_face_without_end_is_refused():
    with pytest.raises(TooLargeError), budget.request(), budget.at_most(limits.PAGE_WORK):
        die(repeat(1))


def test_cheap_work_is_not_refused():
    assert evaluate("d100*d100*d100").mean == Fraction(101, 2) ** 3
    assert evaluate("d501*d501").mean == 251**2
    # Every die ends on a face below 8, so the lowest of those twenty is the one dropped.
    lowest = sum(Fraction(n, 7) ** 20 for n in range(1, 8))
    assert float(evaluate("20d10!>=8dl1").mean) == pytest.approx(float(20 * 5.5 / 0.7 - lowest))


def test_long_weights_give_the_same_results_as_plain_integers():
    a, b = Distribution({1: 3**900, 5: 7**600, 9: 1}), Distribution({1: 5**700, 4: 11**500})
    pairs = [(x, y, v * w) for (x, v), (y, w) in product(a.weights.items(), b.weights.items())]
    for result, operation in (
        (arithmetic.pairwise(a, b, operator.mul), operator.mul),
        (keeping.extreme([a, b], from_top=True), max),
        (arithmetic.holds(a, b, operator.gt), operator.gt),
    ):
        expected = Counter()
        for x, y, ways in pairs:
            expected[operation(x, y)] += ways
        assert dict(result.weights) == expected
        assert {type(ways) for ways in (result.total, *result.weights.values())} == {int}
    assert Tournament({"a": a, "b": b}).odds("a", "b") == compare(a, b)
    assert evaluate("3000d9kh1")[9] == 1 - Fraction(8, 9) ** 3000
    assert evaluate("900d20kh300").mean + evaluate("900d20kl300").mean == 21 * 300


def test_cases_that_are_merged_early_keep_their_weights(monkeypatch):
    whole = evaluate("(2d4)d6")
    monkeypatch.setattr(mixing, "_BYTES_AT_ONCE", 3_000)
    assert evaluate("(2d4)d6") == whole


def test_every_primitive_carries_the_cut_off():
    roll = evaluate("d6!")
    carried = {
        1: [
            arithmetic.add(roll, D6),
            arithmetic.add(die([2]), roll),
            arithmetic.negate(roll),
            arithmetic.transform(roll, abs),
            arithmetic.pairwise(D6, roll, operator.mul),
            mixing.mix([(1, roll), (1, D6)]),
        ],
        2: [
            arithmetic.add(roll, roll),
            arithmetic.holds(roll, roll, operator.lt),
            keeping.extreme([roll, roll], from_top=False),
            Tournament({"A": roll}, rolls=2)._totals["A"],
        ],
        3: [
            arithmetic.repeat(roll, 3),
            highest(roll, dice=3, keep=2),
            keeping.kept_sum([(roll, 3), (D6, 1)], Window(1, 2, 1)),
        ],
    }
    for times, results in carried.items():
        assert [result.cut_off for result in results] == [times * roll.cut_off] * len(results)


def test_a_tally_agrees_with_the_roll():
    roll = evaluate("d7*d9")
    tally = Tally(roll)
    for total in range(-1, 66):
        assert tally.ways("at_least", total) == roll.at_least(total) * roll.total
        assert tally.ways("at_most", total) == roll.at_most(total) * roll.total
        assert tally.ways("exactly", total) == roll.weights.get(total, 0)
    for mode in ("exactly", "at_least", "at_most"):
        assert list(tally.all_ways(mode)) == [tally.ways(mode, total) for total in roll]


_LARGE_NUMBERS = "X: 10^99 " + " ".join(f"{name}: {{X..X+199999}}" for name in "ABCDEFGH")


@pytest.mark.parametrize(
    "call",
    [
        lambda: evaluate("let s = d99999; d(s)"),
        lambda: evaluate("let s = d99999; d(s)r1"),
        lambda: run_program(f"{_LARGE_NUMBERS} output 1"),
    ],
)
def test_what_is_kept_counts_against_the_memory_limit(call, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 60_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError, match="memory"):
            call()
        assert tracemalloc.get_traced_memory()[1] < 75_000_000
    finally:
        tracemalloc.stop()


def test_a_very_long_name_for_an_output_is_refused():
    with pytest.raises(ValueError, match="limit of 1,000 characters"):
        run_program(f'output d6 named "{"a" * 60_000}"')


@pytest.mark.parametrize(
    ("limit", "more"), [("MAX_WORK", {"seconds": 10**6}), ("MAX_BYTES", {"megabytes": 500})]
)
def test_a_python_user_can_raise_the_budget_for_a_block(limit, more, monkeypatch):
    monkeypatch.setattr(limits, limit, 100_000)
    with raised_budget(**more):
        assert evaluate("300d6").mean == 1050
    with pytest.raises(TooLargeError):
        evaluate("300d6")
