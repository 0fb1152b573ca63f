"""The dialects' public names, their URL key, and the prefix that names one."""

from fractions import Fraction

import pytest

from dicecore import evaluate, other_readings
from tests.visiting import text_of, visit


@pytest.mark.parametrize(
    ("dialect", "text", "mean"),
    [
        ("roll20", "1d20cs20+5", "15.5"),
        ("foundry", "d4r1", "2.875"),
        ("avrae", "4d6k3", "2"),
        ("dicemaiden", "d2+1*2", "5"),
    ],
)
def test_each_dialect(dialect, text, mean):
    roll = evaluate(text=text, dialect=dialect)
    assert roll.mean == Fraction(mean)
    assert roll == other_readings(text=text)[dialect] == evaluate(f"{dialect}: {text}")
    page = text_of(visit(f"distributions?roll={text.replace('+', '%2B')}&dialect={dialect}"))
    assert f"{text} averages {round(float(mean), 2):g}" in page


def test_any_is_no_dialect():
    assert "25%" in text_of(visit("matchup?a=1d20>15&b=0&dialect=any"))


def test_values_are_given_by_name_or_in_third_place():
    assert evaluate("d6+n", values={"n": 2}) == evaluate("d6+n", None, {"n": 2}) == evaluate("d6+2")
