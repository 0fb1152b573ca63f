"""Rolls as people type them. Means are from icepool 2.1.3, or worked by hand."""

import pickle
from fractions import Fraction

import pytest

from dicecore import NotationError, TooLargeError, evaluate, limits
from dicecore.exact import budget
from dicecore.rolls.readback import in_words
from dicecore.rolls.readings import candidates

EXACT_MEANS = [
    ("15869/1296", "4d6kh3|4D6K3|4d6 kh3|4d6dl1|4d6d1|!r4d6d1|/roll 4d6kh3 # strength|/R 4d6dl"),
    ("553/40", "2d20kh|2d20k|2d20d1|max(d20,d20)|{d20,d20}k"),
    ("287/40", "2d20kl1|2d20dh|min(d20, d20)"),
    ("227/24", "3d6dl1 +1"),
    ("119/24", "3d6kh2dl1"),
    ("15/2", "1d12r1r2|d12rr<=2|d12r≤2"),
    ("25/3", "2d6ro<=2|2d6ro1ro2"),
    ("68/5", "4d6r=4|4d6r4"),
    ("251/48", "{d8,d6}kh1"),
    ("137193155/5308416", "{4d8,4d6}kh5|{4d8+4d6}kh5|{4d8,4d6}dl3|{4d8+2d6,2d6}kh5"),
    ("584645/36864", "{4d6,3d8}kh1|{4d6,3d8}dl1|{4d6,3d8} keep highest|{2d6+2d6,3d8}k"),
    ("584645/36864", "let p = 4d6; {p,3d8}kh1|{4d6,3d8,0}dl1kh1"),
    ("4/9", "6 <= 2d6 <= 8|6<=2d6<=8|9 > 2d6 ≥ 6|2d6 in 6..8|2D6 IN {6, 7, 8, 8}"),
    ("2/9", "2d6 in {7,11}|not 2d6 in {2,3,4,5,6,8,9,10,12}|let in = 2d6; in in {7,11}"),
    ("5/54", "d6 < d6 < d6"),
    ("10/3", "10d6cs>=5|10d6 cs≥5|{5d6,5d6}cs>=5"),
    ("1253/144", "3d6!kh2"),
    ("16/3", "{d4!+d6!+d8!}kh1|{d4,d6,d8}kh1"),
    ("35/4", "(d4)d6|[[d4]]d6"),
    ("55/4", "8d6/2|8d6÷2"),
    ("0", "4dF|4df|0d6|d6\u2212d6|-1,0,1"),
    ("10", "2W6 + 3|[[2d6+3]]|2d6[slashing] + 3|output 2d6+3|2d6\u00a0+\u202f3|`2d6+3`"),
    ("10", 'output 2d6+3 named "hit"|[[/r 2d6[fire]+3]]|/r 2d6+3 # 1d4 [x|\uff12d\uff16+3|--2d6+3'),
    ("11/20", "d20+5 >= 15|d20+5≥15|d20>9|d20+5 > 14"),
    ("5", "2,2,4,4,9,9|(2, 2, 4, 4, 9, 9)|d{2,4,9}|[2,4,9]|[[2,4,9]]"),
    ("101/2", "d%|D100"),
    ("7", "2*d6|2×d6"),
    ("35/18", "abs(d6-d6)"),
    ("-2", "-d6/2"),
    ("5/6", "d6 != 3|d6+1!=4|2d6 > 4"),
    ("51/100", "2d20kh1>=15"),
    ("7/12", "2d6>=7"),
]


@pytest.mark.parametrize(
    ("text", "mean"), [(text, mean) for mean, texts in EXACT_MEANS for text in texts.split("|")]
)
def test_exact_means(text, mean):
    roll = evaluate(text)
    assert (roll.mean, roll.cut_off) == (Fraction(mean), 0)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6!", 4.2),
        ("4d6!dl1", 4 * 4.2 - sum(n**4 for n in range(1, 6)) / 5**4),
        ("3d6!!kh2", 10.548837209),
        ("{d8!,d6!}kh1", 6.47864776),
        ("d6r1!", 5),
        ("d6!r1", 5),
        ("d6!>=5", 5.25),
        ("d6! >= 5", 1 / 3),
        ("30d10!cs>=8", 10),
        ("d6!+d6!+5d4!", 8.4 + 50 / 3),
        ("(d4!)d6", 10 / 3 * 3.5),
        ("(d4)d6!", 2.5 * 4.2),
    ],
)
def test_explosions_are_followed_to_one_in_a_trillion(text, mean):
    roll = evaluate(text)
    assert float(roll.mean) == pytest.approx(mean, abs=1e-8)
    assert sum(roll.values()) == 1
    assert 0 < roll.cut_off <= Fraction(1, 10**12)


def test_doubling_one_roll_is_not_rolling_two():
    assert list(evaluate("2*d6")) == [2, 4, 6, 8, 10, 12]


@pytest.mark.parametrize(
    ("text", "suggestions"),
    [
        ("2d6ro<2", ["2d6ro<=2", "2d6ro1"]),
        ("d6!>4", ["d6!>=4", "d6!>=5"]),
        (
            "5d10cs>7 + d6r<3",
            [
                "roll20: 5d10cs>7 + d6r<3",
                "foundry: 5d10cs>7 + d6r<3",
                "5d10cs>=7 + d6r<=3",
                "5d10cs>=8 + d6r<=2",
            ],
        ),
        ("10d6>4", ["10d6cs>=5", "10d6cs>=4", "10d6 > 4"]),
        ("10d6>=5", ["10d6cs>=5", "10d6 >= 5"]),
        ("1+10d6[fire]=6+1", ["1+10d6[fire]cs=6+1", "1+10d6[fire] = 6+1"]),
        ("{d8,d6}>=4", ["{d8,d6}cs>=4", "{d8,d6} >= 4"]),
        ("d6!=3", ["d6!3", "d6 != 3"]),
        ("d6!=d6", ["d6! = d6", "d6 != d6"]),
        ("{1,2,3}", ["d{1,2,3}", "(1+2+3)"]),
        ("1,000", ["1000", "d{1,000}"]),
        ("6#4d6", ["4d6"]),
        ("4d6 d1", ["4d6 + d1", "4d6d1"]),
        ("2 2 4", ["2,2,4"]),
        ("2d 6", ["2d6"]),
        ("(2d6+1", ["(2d6+1)"]),
        ("d20 => 15", ["d20 >= 15"]),
        ("d20=<15", ["d20<=15"]),
        ("d6<>3", ["d6 != 3"]),
        ("d6>3&&d6>3", ["d6>3 and d6>3"]),
        ("2d6 = 7 or 11", ["2d6 in {7,11}"]),
        ("d6 = 2 or 1", ["d6 in {2,1}"]),
        ("2d6 in 8..6", ["2d6 in 6..8"]),
        ("4d6-L", ["4d6dl1"]),
        ("2d20-H+5", ["2d20dh1+5"]),
        ("5d6[fire] - l2 - h", ["5d6[fire]dl2dh1"]),
        ("4d6kh5", ["5d6kh5"]),
        ("d8+2d6 keep highest", ["{d8+2d6}kh1", "d8+2d6kh1"]),
        # Any repair of these would be a guess.
        *((text, []) for text in ["2d6 3", "2(d6)", "2d6+", "(2d6+1*2", "{d8,d6kh1"]),
        *((text, []) for text in ["3d(2d4kh1", "2d6 >= 7 or 11", "rolling 1d20+5"]),
        ("roll20: 4d6kh[[3]]", []),
    ],
)
def test_refusals_offer_rolls_that_work(text, suggestions):
    with pytest.raises(NotationError) as refusal:
        evaluate(text)
    assert list(refusal.value.suggestions) == suggestions
    assert all(evaluate(suggestion) for suggestion in suggestions)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("1d6r<=6", 3, "never ends"),
        ("1d6!>=1", 3, "never ends"),
        ("d1!", 2, "never ends"),
        ("d2r1!", 2, "never ends"),
        ("/roll 2d6 3", 10, "What may stand here is a modifier of the dice, a sign"),
        ("d0", 0, "no sides"),
        ("2d", 1, "no size"),
        ("", 0, "empty"),
        ("[highest 3 of 4d6]", 0, "only a label"),
        ("d6/(d2-1)", 3, "divide by zero"),
        ("(d4-2)d6", 0, "could be -1"),
        ("4d6+2kh3", 5, "follow its dice"),
        ("2d6.5", 3, "whole numbers"),
        ("d6!!!", 4, "not both"),
        ("2d6d2", 3, "Can't drop 2 of 2"),
        ("4d6kh0", 3, "leaves nothing"),
        ("{d8,d6}!", 7, "on its dice"),
        ("max(3d6)", 0, "3d6kh1"),
        ("d20+@str", 4, "Type the number"),
        ("1 < d6 > 4", 7, "the same way"),
        ("2d6 in [6,8]", 4, "a range"),
        ("d6 in {2d6,3}", 3, "numbers in braces"),
        ("2d6+", 3, "Next comes a number, dice such as 2d6, a name or an opening bracket"),
        ("5d6ro<=5ro<=5cs=6 = 5", 8, "each face once"),
        ("d6ro1ro<=2", 5, "each face once"),
        ("d6!>=5!", 6, "each face once"),
        ("5d6cs>=5cs=6", 8, "only once"),
        ("{2d6+1,3d8}kh2", 0, "single dice or among totals"),
        ("d6²", 2, "can't be read"),
    ],
)
def test_refusals_point_at_the_cause(text, position, cause):
    with pytest.raises(NotationError, match=cause) as refusal:
        evaluate(text)
    assert refusal.value.position == position
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "999999d999999",
        "(100d100)d100",
        "((d10)d100)d1000",
        "(" * 5000 + "1" + ")" * 5000,
        "(" * 60 + "1" + ")" * 60,
        "[[" * 60 + "1" + "]]" * 60,
        "9" * 3000,
        "d1000*d1000*d1000",
        "*".join(["99999"] * 9),
        "5000d100",
        "500d100kh250dh100",
        "d1000!>=2",
        "100d100!>=3kh50",
        "+".join(["500d100"] * 50),
        "{" + "+".join(f"9d{n}" for n in range(4, 40)) + "}kh30",
    ],
    ids=lambda text: text[:24],
)
def test_oversized_rolls_are_refused_at_once(text):
    with pytest.raises(TooLargeError, match="limit"), budget.request(trial=limits.MAX_WORK / 6):
        evaluate(text)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("1000d6", 3500),
        ("100d100", 5050),
        ("+".join(["1"] * 1000), 1000),
        ("+".join(["d6"] * 167), Fraction(1169, 2)),
        ("-" * 499 + "1", -1),
        ("20d{0,1,1000000000}", Fraction(20 * 1000000001, 3)),
    ],
    ids=lambda value: str(value)[:24],
)
def test_large_rolls_that_people_bring_are_allowed(text, mean):
    assert evaluate(text).mean == mean


def test_highest_and_lowest_halves_make_the_whole():
    assert evaluate("50d100kh25").mean + evaluate("50d100kl25").mean == 2525


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4d6kh3+2", "roll four six-sided dice, keep the highest three, add 2"),
        ("8d6/2", "roll eight six-sided dice, divide by 2 and round down"),
        ("d4+d4*2", "roll one four-sided die, add (roll one four-sided die, multiply by 2)"),
        ("(d4+d4)*2", "roll one four-sided die, add one four-sided die, multiply by 2"),
        (
            "5d10cs>=8!ro1",
            "roll five ten-sided dice, reroll any 1 once, roll an extra die for every 10, "
            "count the dice showing 8 or more",
        ),
        (
            "{2d6,d8}kh1",
            "compare the total of two six-sided dice and one eight-sided die, "
            "keep the highest total",
        ),
        (
            "{2d6,d8}kh2",
            "roll a pool of two six-sided dice and one eight-sided die, keep the highest two "
            "single dice",
        ),
        ("d6 in {1,3}", "score 1 if one six-sided die is 1 or 3, and 0 if not"),
        (
            "1 < d6 <= 4",
            "score 1 if one six-sided die is more than 1 and is at most 4, and 0 if not",
        ),
        ("d20 >= 15", "roll one 20-sided die, score 1 if the result is at least 15, and 0 if not"),
    ],
)
def test_reading_back(text, words):
    assert in_words(candidates(text, None)[0].root) == words
