"""Three to six rolls at once, against enumeration."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecore import die, evaluate
from dicecore.errors import DiceError
from dicecore.exact.odds import compare, highest_alone
from dicecore.questions.gist import gist
from dicecore.questions.rolls import several
from dicecore.questions.typed import question_in
from tests.asking import asked, reading
from tests.released.test_command import dicecore
from tests.visiting import press, text_of, visit


@given(st.lists(st.lists(st.integers(-2, 4), min_size=1, max_size=4), min_size=3, max_size=6))
def test_highest_alone_matches_enumeration(dice):
    throws = list(product(*dice))
    winners = Counter(t.index(max(t)) if t.count(max(t)) == 1 else len(dice) for t in throws)
    expected = [Fraction(winners[i], len(throws)) for i in range(len(dice) + 1)]
    assert highest_alone(list(map(die, dice))) == expected


def test_long_weights_agree_with_a_contest_of_two():
    one, other = evaluate("400d6"), evaluate("310d8")
    odds = compare(one, other)
    assert highest_alone([one, other, die([0])]) == [odds.win, odds.loss, 0, odds.tie]


def test_the_answer_has_each_share_and_the_pairs():
    question = question_in("d6 vs d8 vs d10")
    found = gist(question.page, question.link)
    assert "d10 does best" in found.answer.headline and "229/480" in found.answer.headline
    assert [share.chance * 480 for share in found.answer.shares] == [55, 133, 229, 63]
    assert found.chart.hovers[2][0] == "d10 beats d6: 65% (13/20)"
    assert found.chart.hovers[0][2] == "d6 beats d10: 25% (1/4)"


@pytest.mark.parametrize(
    ("rolls", "headline"),
    [
        ("a=d2&b=d2&also=d2", "are level: each is highest alone 12.5% of the time."),
        ("a=3&b=3&also=1", "No roll comes out highest alone."),
        ("a=9d6!&b=d8&also=d4", "highest alone 100% of the time."),
        ("a=900&b=d8!&also=d4", "highest alone >99.99% of the time."),
    ],
)
def test_level_certain_and_cut_off_contests(rolls, headline):
    assert several.view(asked(f"matchup?{rolls}")).answer.headline.endswith(headline)


def test_a_seventh_roll_and_a_range_are_refused():
    with pytest.raises(DiceError, match="limit is 6"):
        question_in(" vs ".join(["d6"] * 7))
    assert "limit is 6" in str(reading("matchup?" + "&also=d6" * 5).problems["also-count"])
    assert "only two" in str(reading("matchup?also=(n)d6&value=n:1..3").problems["value-n"])


def test_buttons_add_and_remove_rolls():
    app = press(visit("matchup?a=d6&b=d8"), "Add a roll")
    assert "3d12 does best" in text_of(app)
    assert "d8 beats d6" in text_of(press(app, "Remove the last"))
    assert "also" not in app.query_params


def test_the_terminal_gives_the_whole_contest_and_each_pair():
    assert "229/480" in dicecore("d6 vs d8 vs d10")[1]
    assert "d10 highest alone,0.477083333333,229,480" in dicecore("d6 vs d8 vs d10", "--csv")[1]
    rows = json.loads(dicecore("d6 vs d8 vs d10", "--json")[1])["rows"]
    assert [row["Exact fraction"] for row in rows[-3:]] == ["7/20", "1/10", "11/20"]
    assert dicecore("d6 vs d8 vs 2d")[2].startswith("Roll 3. ")
