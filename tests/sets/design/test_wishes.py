"""The grammar of wishes, and their grid. In these, ` / ` is a new line."""

import random
from itertools import permutations

import pytest

from dicecore.errors import DiceError, ImpossibleError, TooLargeError
from dicecore.sets.design.wishes import WishList, read_wishes
from tests.visiting import field, press, text_of, visit


def read(text):
    return "|".join(map(">".join, read_wishes(text.replace(" / ", "\n")).wishes))


@pytest.mark.parametrize(
    "text",
    [
        "Rock beats Scissors / scissors BEATS Paper /  / PAPER beats rock",
        "Rock beats Scissors. / Scissors beats Paper. / Paper beats Rock.",
        "Rock  beats\u00a0“Scissors” /   Scissors\tbeats Paper / Paper beats  Ro-ck",
        "Rock>Scissors>Paper>rock",
        "Rock beats Scissors beats Paper; Paper > Rock;",
        "Rock beats Scissors, and Scissors beats Paper, and Rock loses to Paper",
        "Scissors < Rock / Paper loses to Scissors / Rock < Paper",
    ],
)
def test_a_cycle_in_each_form(text):
    assert read(text) == "Rock>Scissors|Scissors>Paper|Paper>Rock"


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("A beats B, C, and D", "A>B|A>C|A>D"),
        ("A and B beat C and D", "A>C|A>D|B>C|B>D"),
        ("A loses to B and C", "B>A|C>A"),
        ('"Salt and Pepper" beats "Dr. No; beats"', "Salt and Pepper>Dr. No; beats"),
        ("A+ > A > A- > A' > C#", "A+>A|A>A-|A->A'|A'>C#"),
        ("1.5 > 15 > 1 > -1", "1.5>15|15>1|1>-1"),
        ("🪨 > ✂️ / ✂ > 紙", "🪨>✂️|✂️>紙"),
        ("Tin Can beats Die 2 / die2 > Die 3", "Tin Can>Die 2|Die 2>Die 3"),
        ('"Dark Red" beats Red', "Dark Red>Red"),
        (
            "Rock beats Scissors and Lizard / Scissors > Paper > rock / "
            "Lizard loses to Scissors, and Lizard beats Paper.",
            "Rock>Scissors|Rock>Lizard|Scissors>Paper|Paper>Rock|Scissors>Lizard|Lizard>Paper",
        ),
    ],
)
def test_lists_and_names(text, wishes):
    assert read(text) == wishes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rock beats Scissors and loses to Paper", "“Scissors and” isn't a plain name"),
        ("Rock beats Scissors, and loses to Paper", "isn't a plain name"),
        ("Rock beats Scissors but loses to Paper", "“Scissors but” isn't"),
        ("Rock beats Scissors loses to Paper", "more than one way"),
        ("Red will beat Blue / Blue will beat Green", "Line 1: “Red will” isn't"),
        ("Red Will Beat Blue", "“Red Will” isn't"),
        ("A > B / A NEVER beats C", "Line 2: “A NEVER” isn't"),
        ("Red beats Blue / Then Blue beats Green", "Line 2: .* another die, “Blue”"),
        ("Dark Red > red", "another die, “red”"),
        ("A beats B or C", "“B or C” isn't"),
        ("A beats B 60%", "“B 60%” isn't"),
        ("A beats everyone", "“everyone” isn't"),
        ("- A beats B", "“- A” isn't"),
        ("A >= B", "“= B” isn't"),
        ("A->B", "has no “beats”"),
        ("Rock crushes Scissors", "has no “beats”"),
        ("A beats B and C beats D", "more than one way"),
        ("A > B, C > D", "more than one way"),
        ("A beats", "lacks a name"),
    ],
)
def test_anything_else_is_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        read(text)


def test_impossible_wishes_and_too_many_are_refused():
    with pytest.raises(ImpossibleError, match=r"contradicts .* on line 2"):
        read("Rock beats paper / Paper beats rock")
    with pytest.raises(ImpossibleError, match=r"can't beat itself.* on line 2"):
        read("A > B / Rock beats rock")
    with pytest.raises(TooLargeError, match="at most 30"):
        read("A > " + ",".join(map(str, range(3000))))


def test_any_text_is_refused_with_its_line_or_can_be_rewritten():
    pieces = [*"A a B C beats beat > > < and , ; . - \" ' Dice: ?".split(), "\n", "\u200b"]
    luck, granted = random.Random(3), 0
    for _ in range(5000):
        text = luck.choice(["", " "]).join(luck.choices(pieces, k=luck.randint(1, 6)))
        try:
            listed = read_wishes(text)
        except DiceError as refusal:
            assert "line " in str(refusal).lower()
        else:
            assert set(read_wishes(listed.text).wishes) == set(listed.wishes)
            granted += bool(listed.wishes)
    assert granted > 10


def test_taps_give_text_that_reads_back_the_same():
    names = ("Red", "Dark Red", "beats", "and", "A-", "x; y.", "Dice:", "Everyone")
    luck, listed, wanted = random.Random(0), WishList(names, ()), set()
    for wish in luck.choices(list(permutations(names, 2)), k=300):
        wanted = (wanted ^ {wish}) - {wish[::-1]}
        listed = read_wishes(listed.toggled(wish).text)
        assert (set(listed.wishes), set(listed.dice)) == (wanted, set(names))


def test_the_grid_edits_the_typed_wishes():
    app = press(visit("designer?task=wishes&wishes=a>b>c"), "c beats a")
    assert field(app, "wishes").value == "a beats b\nb beats c\nc beats a"
    assert "grant all 3 wishes" in text_of(app)
    app = press(press(press(app, "b beats a"), "b beats c"), "Add a die")
    assert field(app, "wishes").value == "b beats a\nc beats a\nDice: D"
    assert "3 dice, 2 wishes. Left out, with no wish yet: D." in text_of(app)


def test_an_empty_field_has_a_grid_to_start_from():
    app = visit("designer?task=wishes&wishes=")
    assert not app.error
    assert "grant your wish" in text_of(press(app, "A beats C"))
