"""`run_program`, and a link for each key of the Program page."""

from fractions import Fraction

import pytest

from dicecore import evaluate, run_program
from tests.visiting import text_of, visit

LOOPS = "program?code=loop+A+over{1,2}{loop+B+over{4,6,8,10}{output+AdB+named+%22[A]d[B]%22}}"
LINKS = {
    "program": "12.24",
    "program?code=output+d7%2B1": "14.29%",
    "program?z=eJzLLy0pKC1RSDEHABLcA20": "14.29%",
    f"{LOOPS}&view=totals&mode=at_most&target=3&from=7": "75%|7 to 8",
    f"{LOOPS}&view=loop&along=A&target=6": "90%|along A",
    f"{LOOPS}&view=contest&a=3&b=1&rival=2d8&rival=1d4": "68.75%|Take 2d10",
}


def test_run_program():
    one, empty = run_program(text='output d4 named "four" output d{}')
    assert (one.name, one.distribution.mean) == ("four", Fraction(5, 2))
    assert (empty.name, empty.distribution) == ("output 2", None)
    assert evaluate("X: 2 output Xd4") == evaluate("2d4")


@pytest.mark.parametrize(("link", "figures"), LINKS.items())
def test_a_released_link_keeps_its_answer(link, figures):
    app = visit(link, unfolded=True)
    assert not app.error
    assert [figure for figure in figures.split("|") if figure not in text_of(app)] == []
