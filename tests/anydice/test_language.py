"""The language, against values worked out by hand or by listing every roll."""

import pickle
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import pytest

from dicecore import DiceError, die, evaluate, run_program
from dicecore.anydice.programs import run
from dicecore.exact import budget


def output(program):
    (only,) = run_program(program if "output" in program else f"output {program}")
    return only.distribution


def listed(rule, *sides):
    rolls = product(*(range(1, side + 1) for side in sides))
    return die(Counter(total for roll in rolls if (total := rule(*roll)) is not None))


@pytest.mark.parametrize(
    ("program", "number"),
    [
        ("2 + 3 * 4 ^ 2 - 1", 49),
        ("2 ^ 3 ^ 2", 64),
        ("-3 ^ 2", 9),
        ("1 | 0 & 0", 0),
        ("-7 / 2", -3),
        ("7 / -2", -3),
        ("7 / 0", 0),
        ("2 ^ -1 + (-1) ^ -3", -1),
        ("3 > 2 > 1", 0),
        ("!0 + !7 + !{2, -2}", 2),
        ("#-120 + #{4:3} * 10 + #(5d4) * 100", 533),
        ("{1, 3}@-975", -14),
        ("{2, 2, 9}@{5, 6, 7}", 12),
        ("{5, 6, 6} >= 6", 2),
        ("6 > {5, 6, 6}", 1),
        ("({3, 1} > {2, 9}) + 2 * ({3} < {3, 0})", 3),
        ("#{1..3:2, {7, 8}:2, 5..4, 9:0, 2d3}", 15),
        ("{1 . . 4} + 0", 10),
        ("if d{} + 4 { output 4 - d{} }", 4),
        ("d0 + 0d9", 0),
        ("[count {2, 2, 5} in {2, 5, 5}]", 4),
        ("[{1, 2} contains 2] + [absolute -4] + [maximum of 3d4]", 17),
        ("1@[sort {2, 9, 4}] * 10 + 1@[reverse {2, 9, 4}]", 94),
        ('set "position order" to "lowest first" output 1@[sort {5, 2}] * 10 + 1@347', 27),
        ("T: 0 loop N over {1..4} { if N = 2 { T: T + 100 } else if N > 3 { T: T + 10 } "
         "else { T: T + 1 } } output T", 112),
        ("function: inner { result: X } function: outer X { result: [inner] } "
         "X: 1 output [outer 20] + [inner] + [outer 300]", 321),
        ("function: if A then B else C { if A { result: B } result: C } "
         "output [if 0 then 1 else 2]", 2),
        ("function: f { X: 5 result: X } X: 1 output [f] + X", 6),
        ("function: f { result: 1 } function: g { result: [f] } A: [g] "
         "function: f { result: 20 } output A + [g]", 21),
        ("function: absolute N { result: 7 } output [absolute -1]", 7),
        ("function: f A and A { result: A } output [f 1 and 2]", 1),
        ("function: deep { result: 1 + [deep] } output [deep]", 10),
        ('function: f { result: 1 + [f] } set "maximum function depth" to 900 output [f]', 900),
        ("function: f N { if N = 0 { result: 0 } result: 1 + [f N - 1] } "
         "output [f 8] * 100 + [f 12] + [f 8] * 10000", 80810),
        ("\ufefffunction: f X:\u2060n { result: X } output\u00a0[f 2]", 2),
        ("\\ a note \\ output \\ and\nanother \\ 3", 3),
    ],
)  # fmt: skip
def test_numbers(program, number):
    assert output(program) == {number: 1}


@pytest.mark.parametrize(
    ("program", "rule", "sides"),
    [
        ("-2d3", lambda a, b: -a - b, [3, 3]),
        ("1@-(2d3)", lambda a, b: -min(a, b), [3, 3]),
        ("d-3", lambda a: -a, [3]),
        ("d2d3", lambda n, a, b: a + b * (n - 1), [2, 3, 3]),
        ("(d6 - 4) / d2", lambda a, b: int((a - 4) / b), [6, 2]),
        ("d2 ^ d3 * d4", lambda a, b, c: a**b * c, [2, 3, 4]),
        ("d4 + 1 > 3 - d3", lambda a, b: int(a + 1 > 3 - b), [4, 3]),
        ("3 <= 2d3 - 1", lambda a, b: int(a + b >= 4), [3, 3]),
        ("d3 - 1 & d2 - 1", lambda a, b: int(a > 1 and b > 1), [3, 2]),
        ("d6 > {1, 2}", lambda a: int(a > 3), [6]),
        ("{1, 1, 3}@4d4", lambda *r: 2 * max(r) + sorted(r)[1], [4] * 4),
        ("[middle 2 of 5d3]", lambda *r: sum(sorted(r)[2:4]), [3] * 5),
        ("[lowest d2 of 3d4]", lambda n, *r: sum(sorted(r)[:n]), [2, 4, 4, 4]),
        ("[highest 2 of 2d4 and 1d6]", lambda *r: sum(sorted(r)[1:]), [4, 4, 6]),
        ("[lowest 2 of 2d4 and {3}]", lambda *r: sum(sorted([*r, 3])[:2]), [4, 4]),
        ("[highest of 2d3 and d6]", lambda a, b, c: max(a + b, c), [3, 3, 6]),
        ("[count {1, 4, 4} in 3d4]", lambda *r: r.count(1) + 2 * r.count(4), [4] * 3),
        ("[3d4 contains d4]", lambda a, *r: int(a in r), [4] * 4),
        ("[explode d3]", lambda a, b, c: a + (a == 3) * (b + (b == 3) * c), [3] * 3),
        ("function: f N:n { if N > 2 { result: N } } output [f d6]",
         lambda a: a if a > 2 else None, [6]),
        ("function: f N:n { if N = 1 { result: d4 + 1 } result: N } output [f d3]",
         lambda a, b: b + 1 if a == 1 else a, [3, 4]),
        ("function: f D:d { result: D - D } output [f d3]", lambda a, b: a - b, [3, 3]),
        ("function: f N:n { SEEN: SEEN + N result: SEEN } SEEN: 0 output [f d3]",
         lambda a: a * (a + 1) // 2, [3]),
    ],
)  # fmt: skip
def test_dice(program, rule, sides):
    assert output(program) == listed(rule, *sides)


@pytest.mark.parametrize(
    "program", ["d{}", "{}", "d{} * 2", "d6 > d{}", "function: f {} output [f]"]
)
def test_the_empty_die_has_no_distribution(program):
    assert output(program) is None


def test_names():
    program = 'D: 2d6 S: {1} loop N over {1, 2} { output N named "[N]: [D] [S] [n]" } output 1'
    names = [one.name for one in run_program(program)]
    assert names == ["1: 2d6 {?} [n]", "2: 2d6 {?} [n]", "output 3"]
    assert pickle.loads(pickle.dumps(run_program(program))) == run_program(program)


def test_a_depth_that_cuts_a_result_short_is_reported_with_its_cure():
    countdown = "function: f N { if N { result: [f N - 1] } result: 0 } output [f %d]"
    assert run(countdown % 9).notes == []
    assert 'set "maximum function depth" to 21' in run(countdown % 10).notes[0]
    assert 'set "explode depth" to 5' in run("output [explode d6]").notes[0]


def test_a_pool_far_too_large_to_list_is_answered_exactly():
    program = "function: f S:s { if S = 1 { result: 0 } result: 1@S = 20 } output [f 60d20]"
    assert output(program)[1] == Fraction(19**60 - 18**60, 20**60)


def test_evaluate_takes_a_program_with_one_output():
    assert evaluate("X: 4d6\noutput [highest 3 of X]") == evaluate("4d6kh3")
    with pytest.raises(DiceError, match="2 outputs"):
        evaluate("output 1 output 2")
    with pytest.raises(DiceError, match="empty die"):
        evaluate("output d{}")


SOME = "function: some N:n { if N > 1 { result: N } } X: [some d3] "  # no result for 1 in 3
KEPT = Fraction(2, 3)


@pytest.mark.parametrize(
    ("program", "kept"),
    [
        ("output d{2, 3}", 1),
        ("output #X + [maximum of X] + 0dX + d{X}", 1),
        ("output X", KEPT),
        ("output 1 - X * 2 > -5", KEPT),
        ("output [some d2]", Fraction(1, 2)),
        ("output [absolute -X] + d6", KEPT),
        ("output X + X", KEPT**2),
        ("output X > X | 0", KEPT**2),
        ("output [highest of X and X]", KEPT**2),
        ("output -(3dX)", KEPT**3),
        ("output [highest 2 of 3dX]", KEPT**3),
        ("output {1, 3}@3dX", KEPT**3),
        ("output [count 2 in 3dX]", KEPT**3),
        ("output [lowest 1 of 2dX and 3dX]", KEPT**5),
        ("output XdX", (KEPT**2 + KEPT**3) / 3),
        ("output [explode X]", Fraction(1, 3) + Fraction(1, 9) + Fraction(2, 27)),
        ("output [some X - 1]", Fraction(1, 3)),
        ("function: f N:n { if N = 1 { result: X } result: 0 } output [f d4]", Fraction(11, 12)),
        ("function: f S:s { if S = 6 { result: 1@S } } output [f 9d6]", 1 - Fraction(5, 6) ** 9),
        ("function: f N:n { if N = 1 { result: [f d2] } result: N } output [f d2]",
         1 - Fraction(1, 2**10)),
    ],
)  # fmt: skip
def test_an_output_knows_the_share_of_rolls_that_it_leaves_out(program, kept):
    assert run_program(SOME + program)[0].left_out == 1 - kept


def test_a_share_too_long_to_keep_exact_is_still_told():
    program = SOME + "loop N over {1..40} { X: (X + X) * 0 } output X"
    assert "no result for over 99.99% of the rolls" in run(program).notes[0]


def test_deep_calls_in_many_threads_leave_the_recursion_limit_alone():
    program = """set "maximum function depth" to 1000
        function: f N:n { if N = 0 { result: 0 } result: 1 + [f d{N - 1}] } output [f 999]"""
    before = sys.getrecursionlimit()

    def answer(_):
        with budget.request() as paid:
            return output(program), sys.getrecursionlimit(), paid.spent > 1e7

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answer, range(8))) == [({999: 1}, before, True)] * 8
