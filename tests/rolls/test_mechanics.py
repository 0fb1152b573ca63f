"""Names, choices and pools. The known answers were computed with icepool 2.1.3 or by hand."""

from fractions import Fraction as F
from itertools import product

import pytest

from dicecore import DiceError, NotationError, TooLargeError, die, evaluate
from dicecore.exact import budget
from dicecore.rolls.readback import in_words
from dicecore.rolls.readings import candidates

ATTACK = "let r = d20; if r = 20 then 2d8+4 else if r > 1 and r+7 >= ac then d8+4 else 0"


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (ATTACK, F(23, 4)),
        ("let p = 6d10; count(p >= 6) = 0 and count(p = 1) > 0", F(11529, 1000000)),
        ("let p = 6d10; count(p >= 6) + 2*(count(p = 10)/2) >= 4", F(617, 1600)),
        ("let p = 6d6; count(p >= 5) = 0 and count(p = 1) > 3", F(77, 23328)),
        (
            "let a = 5d6; let b = 4d6; count(a >= highest(b, 1)) > count(b >= highest(a, 1))",
            F(1532155, 3359232),
        ),
        ("matching(5d6) >= 3", F(23, 108)),
        ("straight(5d6) >= 4", F(25, 162)),
        ("matching(6d10) >= 2", F(1061, 1250)),
        ("let r = 2d6; r = 5 or r = 6 or r = 9", F(13, 36)),
        ("let x = d6-1; if x > 0 then 6/x else 0", F(13, 6)),
        ("let x = d6-1; x > 0 and 6/x > 2", F(1, 3)),
        ("if d6 > 6 then d1! else 3", 3),
        ("let p = 3d6; let q = p; highest(q, 1) - highest(p, 1) + q - p", 0),
        ("let r = d6; r>3", F(1, 2)),
        ("count(6d10>=8)", F(9, 5)),
        ("(ac)d10cs>=8", F(9, 2)),
        ("2d(ac)", 16),
        ("d20 in ac..ac+1", F(1, 10)),
        ("let l = d4; 2d6-l", F(9, 2)),
        ("2d(3+3)", 7),
        ("LET X = D6; X+AC", F(37, 2)),
    ],
)
def test_known_means(text, mean):
    assert evaluate(text, values={"AC": 15}).mean == mean


def test_known_distributions():
    ironsworn = evaluate("let a = d6+2; (a > d10) + (a > d10)")
    assert dict(ironsworn) == {0: F(199, 600), 1: F(131, 300), 2: F(139, 600)}
    blades = evaluate("let p = 3d6; if count(p = 6) > 1 then 7 else highest(p, 1)")
    assert (blades.at_most(3), blades[6], blades[7]) == (F(1, 8), F(25, 72), F(2, 27))
    assert evaluate("6d(4d6kh3)kh1").mean == pytest.approx(15.66188627, abs=1e-8)
    assert evaluate("d(size)!", values={"size": 8}) == evaluate("d8!")


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        (f"rolls_until({ATTACK}, 30)", 5.97190526),
        ("rolls_until(d20 = 20, 2)", 40),
        ("rolls_until(d{-1,1,1,1}, 3)", 6),  # it can't overshoot, so Wald's identity gives 3 / 0.5
        ("50d(d6!)", 210),
        ("rolls_until(d2!-1, 1) + rolls_until(d2-1, 1)", 4),
    ],
)
def test_what_has_no_end_is_cut_off_within_the_bound(text, mean):
    roll = evaluate(text, values={"ac": 15})
    assert roll.mean == pytest.approx(mean, abs=1e-8)
    assert 0 < roll.cut_off <= F(1, 10**12)


def test_a_pool_costs_only_what_is_asked_of_it():
    with budget.request(trial=60_000_000):
        assert evaluate("let p = 60d10; count(p >= 8) - count(p = 1)").mean == 12


@pytest.mark.parametrize(
    ("text", "cause", "repairs"),
    [
        ("2d6 + fire", "“fire” has no value", []),
        ("if 0 then fire else 1", "“fire” has no value", []),
        ("(let x = d6; x) + x", "“x” has no value", []),
        ("nd10", "name in brackets", []),
        ("2d6 + d", "no size", []),
        ("let x = d6, x+1", "or a semicolon", []),
        ("if d20 > 10 then 3", "or “else”", []),
        ("3 + if d2 = 1 then 2 else 3", "brackets round it", []),
        ("2d6 and d8", "To add rolls", []),
        ("let r = 2d6; r = 5 or 6", "whole tests", ["let r = 2d6; r in {5,6}"]),
        ("highest(d6, d8)", "between two rolls", ["max(d6, d8)"]),
        (
            "let a = d6; let b = d8; lowest(a, b)",
            "two rolls",
            ["let a = d6; let b = d8; min(a, b)"],
        ),
        ("highest(3d6, 4)", "4 dice of 3", []),
        ("let p = 2d6+1; count(p > 3)", "only a number", []),
        ("let p = 2d6; {p,d8}kh2", "one by one", ["let p = 2d6; {(p),d8}kh2"]),
        ("count(6d10)", "one test", []),
        ("d(d6)", "whose size is rolled", []),
        ("/r 2d(1d6)", "size is rolled", []),
        ("2d(1-1)", "no die with 0 sides", []),
        ("2d(d6!)!", "no highest total", []),
        ("rolls_until(d6-4, 5)", "never end", []),
        ("let x = d6-1; 6/x", "divide by zero", []),
        ("let adv = d6; 3", "can't be a name", []),
    ],
)
def test_a_mistake_is_named(text, cause, repairs):
    with pytest.raises(NotationError, match=cause) as refusal:
        evaluate(text)
    assert list(refusal.value.suggestions) == repairs


@pytest.mark.parametrize(
    "text",
    [
        "let a = 1; " * 51 + "a",
        "rolls_until(d6, 1000000)",
        "let x = 1000000000; x*x",
        "2d(1000000000)",
    ],
)
def test_limits(text):
    with pytest.raises(TooLargeError):
        evaluate(text)


def test_the_deepest_roll_that_is_allowed_fits_the_stack():
    text = "".join(f"let x = {'x' if i else 'd2'}; max(0, " for i in range(50)) + "x" + ")" * 50
    assert evaluate(text) == evaluate("d2")
    assert in_words(candidates(text, None)[0].root)


@pytest.mark.parametrize("values", [[15], {"ac": 1.5}, {"ac": "15"}, {"ac": 1, "AC": 2}, {1: 2}])
def test_values_are_whole_numbers_by_name(values):
    with pytest.raises(DiceError):
        evaluate("d20 >= ac", values=values)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "let r = d20; if r > 1 and r+7 >= ac then d8 else 0",
            "roll one 20-sided die, and call that r; then if r is more than 1 and (r plus 7) is at "
            "least ac, roll one eight-sided die; otherwise take 0",
        ),
        (
            "let p = 3d6; count(p >= 5) + p",
            "roll three six-sided dice, and call that p; then take the number of dice in p that "
            "show 5 or more, add the total of p",
        ),
        ("(n)d(size)", "roll as many dice with size sides as n"),
    ],
)
def test_read_back(text, words):
    assert in_words(candidates(text, None)[0].root) == words


def test_a_word_that_a_table_top_knows_is_a_name_once_it_has_a_value():
    assert evaluate("p d20") == evaluate("d20")
    assert evaluate("/roll p +d20") == evaluate("2d20kh1")
    assert evaluate("p +d20", values={"p": 1}) == evaluate("d20+1")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (
            "let p = 2d4; count((if p > 5 then p else 2d3) >= 3)",
            lambda p, r, coin: sum(x >= 3 for x in (p if sum(p) > 5 else r)),
        ),
        (
            "let p = 2d4; let q = if d2 = 1 then p else 2d3; 100*highest(q) + 10*q + lowest(p)",
            lambda p, r, coin: 100 * max(q := p if coin == 1 else r) + 10 * sum(q) + min(p),
        ),
        (
            "let p = 2d4; let r = 2d3; let q = if p > r then p else if d2 = 1 then r else p; "
            "let s = if q > 4 then q else r; 10*matching(s) + highest(q) - r",
            lambda p, r, coin: (
                max(q := p if sum(p) > sum(r) or coin == 2 else r)
                + 10 * (3 - len({*(q if sum(q) > 4 else r)}))
                - sum(r)
            ),
        ),
        (
            "let p = 2d4; let q = if p > 1 then p else (0-1)d3; count(q = 4)",
            lambda p, r, coin: p.count(4),
        ),
    ],
)
def test_an_if_can_choose_a_named_pool(text, rule):
    ways = product(product(range(1, 5), repeat=2), product(range(1, 4), repeat=2), (1, 2))
    assert evaluate(text) == die(rule(*way) for way in ways)
