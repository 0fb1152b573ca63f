import re
from fractions import Fraction
from itertools import product

import pytest

from dicecore import dice_set
from dicecore.exact.distribution import faces_of
from dicecore.formats import markup
from dicecore.questions.room import board, commentary, phone
from tests.rooms.test_rules import Table


def numbers_in(html):
    return [int(found) for found in re.findall(r"\d+", re.sub(r"<[^>]*>", " ", html))]


def test_every_score_adds_up_to_the_rolls():
    table = Table("sicherman", "a", steps=2)
    table.pick("a", "A")
    table.step()
    table.roll("a", 60)
    shown, own = board.parts(table.room, ""), phone.parts(table.room, table.room.players["a"])
    for score in (commentary.score(table.room.round), shown["dice-left"], own["score"]):
        assert len(numbers_in(score)) == 3 and sum(numbers_in(score)) == 60
    table.step()
    assert re.match(r"Room \d+, House \d+, \d+ ties\.", commentary.headline(table.room).details[0])


@pytest.mark.parametrize(
    ("set", "steps", "against"),
    [("grime", 4, "best counter"), ("grime", 7, "die, Red"), ("go_first", 4, "best counter")],
)
def test_the_odds_are_told_from_the_winners_side(set, steps, against):
    room, dice = Table(set, steps=steps).room, dice_set(set)
    table = commentary.odds_table(room.round)
    assert table.title == f"Each die against the house’s {against}"
    assert len(table.rows) == len(dice) - bool(room.round.held)
    for contest, *_, exactly in table.rows:
        first, *verb, second = contest.split()
        pairs = list(product(faces_of(dice[first]), faces_of(dice[second])))
        wins, losses = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
        assert Fraction(exactly) == Fraction(wins, len(pairs)) and wins >= losses
        assert (verb == ["beats"]) == (wins > losses)


def test_a_rolled_zero_is_written():
    thrown = markup.thrown_html(dice_set("grime"), [("You", "Olive", [0, 5])], 1)
    assert ">0</span>" in thrown and thrown.count("<u ") == 5


@pytest.mark.parametrize(("host", "warns"), [("localhost", True), ("192.168.1.5", False)])
def test_the_lobby_warns_above_a_code_that_phones_cannot_reach(host, warns):
    above, _ = board.parts(Table().room, f"http://{host}:8501/join")["join"].split("<img")
    assert ("answer warning" in above and "reach this address" in above) == warns
