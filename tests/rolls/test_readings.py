"""With no dialect given: whose reading a roll gets, and what else is offered."""

import pickle
from fractions import Fraction

import pytest

from dicecore import NotationError, evaluate, other_readings
from dicecore.questions.gist import gist
from dicecore.questions.typed import question_in
from dicecore.rolls.parsing.pasted import comment_of, from_link, to_link
from dicecore.rolls.readings import reading_of


def close(roll, mean):
    return abs(roll.mean - Fraction(mean)) < 1e-8


@pytest.mark.parametrize(
    ("text", "mean", "whose"),
    [
        ("output [highest 1 of 2d20]+5", "753/40", "AnyDice"),
        ("output [lowest of d6 and 1] + [absolute 0-2] \\ note \\", "3", "AnyDice"),
        ("output [highest 1 of 2d20+5]", "26", "AnyDice"),
        ("X: d{1..6} output X + #X", "9/2", "AnyDice"),
        ("Output 2D6", "7", "AnyDice"),
        ("output 4d3d1", "8", "AnyDice"),
        ("output (d6-4)/2", "-1/6", "AnyDice"),
        ("output 3 d6>10", "1/2", "AnyDice"),
        ("/r {1d8!,1d6!}kh1", "6.47864776", "dicecore"),
        ("[[1d20>15]]", "3/10", "Roll20"),
        ("!r 4d6k3", "2", "Avrae"),
        ("/roll 4d6 r2", "50/3", "Dice Maiden"),
        ("/r 4d6r1", "16", "dicecore"),
        ("/r d2>1d2", "1/4", "dicecore"),
        ("/gmr 1d20+5", "31/2", "dicecore"),
        ("/r 2d{1,3}", "4", "dicecore"),
        ("/r 1d8 radiant", "9/2", "Roll20"),
        ("/roll 2d6 ! sword", "7", "Dice Maiden"),
        ("/r 1d20+5 Perception", "31/2", "Roll20"),
        ("floor(8d6/2)", "55/4", "Roll20 and Foundry"),
        ("{4d6kh3,1}kh1", "15869/1296", "dicecore"),
        ("d6!p", "4", "Roll20"),
        ("2d6mi2", "22/3", "Avrae"),
        ("[fire] 2d6 + [STR] 3", "10", "dicecore"),
        ("4d6 drop lowest", "15869/1296", "dicecore"),
        ("4d6 keep highest 3", "15869/1296", "dicecore"),
        ("4d6, keep the three best dice", "15869/1296", "dicecore"),
        ("/r 4d6 drop 1", "15869/1296", "dicecore"),
        ("roll 4d6 and drop the lowest", "15869/1296", "dicecore"),
        ("1d20 disad", "287/40", "dicecore"),
        ("2d6 fire damage", "7", "Roll20 and Avrae"),
        ("d20+5 with advantage", "753/40", "dicecore"),
        ("1d20 dis + d1 - 1", "287/40", "dicecore"),
    ],
)
def test_whose_reading_stands(text, mean, whose):
    reading = reading_of(text, None)
    assert close(reading.roll, mean) and reading.whose == whose
    assert from_link(to_link(text)) == text


@pytest.mark.parametrize(
    ("text", "ours", "others"),
    [
        ("1d20cs20+5", "5.05", {"roll20": "31/2"}),
        ("1d20>15", "0.25", {"roll20": "3/10"}),
        ("2d6r<=2", "9", {"foundry": "25/3"}),
        ("8d4kh4!", "14", {"foundry": "19.94954427"}),
        ("/roll +d%", "50.5", {"dicemaiden": "34"}),
        ("d%", "50.5", {"avrae": "45"}),
        ("/roll -d20 + 5", "-5.5", {"dicemaiden": "487/40"}),
        ("d2+1*2", "3.5", {"dicemaiden": "5"}),
    ],
)
def test_our_reading_stands_with_the_others_beside_it(text, ours, others):
    assert round(evaluate(text).mean, 2) == Fraction(ours)
    found = other_readings(text)
    assert list(found) == list(others) and all(close(found[id], others[id]) for id in others)


@pytest.mark.parametrize(
    "text",
    "2d6+3 4d6kh3 2d20kh1+5 3d6 d6! 3d6!! 4dF 8d6/2 4d6dl1 {d8,d6}kh1 2*d6 10d6cs>=4".split(),
)
def test_common_rolls_have_no_other_reading(text):
    assert other_readings(text) == {}


@pytest.mark.parametrize(
    ("text", "cause", "means"),
    [
        ("d20+[highest 1 of 2d6]+3", "only a label", []),
        ("2d6 + [STR] + 3", "only a label", []),
        ("[Attack] + 5", "only a label", []),
        ("output 2d20kh1", "table-top notation", ["553/40"]),
        ("/r 1d20r1=1 + 5", "different ways", ["5", "639/40"]),
        ("1d2e2k1", "different ways", ["1", "3/2"]),
        ("8d6*0.5", "fraction", ["55/4", "57/4"]),
        ("[[8d6/2]]", "fraction", ["55/4", "57/4"]),
        ("10 (2d6 + 3)", "stat block", ["10"]),
        ("10 (2d6 + 3) slashing damage", "stat block", ["10"]),
        ("/roll 6 4d6 k3", "6 separate rolls", ["15869/1296"]),
        ("1d10x10", "either “times”", ["55", "55/9"]),
        ("2d6 d1", "or a drop", ["8", "161/36"]),
        ("7 or 11", "only numbers", []),
        ("4d6 reroll ones", "meant to change the roll", []),
        ("/r 1d20+5 vs 15", "meant to change the roll", []),
        ("d8+d6 keep highest", "all of them", ["251/48"]),
        ("1d20+5 no advantage", "needs no word", []),
        ("2d6 quadrupled", "meant to change the roll", []),
        ("/r 8d6 resisted", "meant to change the roll", []),
        ("1d8 (1d10)", "At character 5", []),
        ("4d8r!=5", "At character", []),
        ("/r 6d6cs", "counts nothing", ["1", "21"]),
        ("foundry: 2d6rkh1", "as one modifier", ["6161/1296"]),
        ("foundry: 5d10xcs>=8", "as one modifier", ["5/3"]),
        ("1d20r1=1 + 5", "two readings", ["639/40", "1/19"]),
        ("1d20cs>20 + 3[STR] + 2[PROF]", "different ways", ["31/2", "5.05", "5"]),
        ("3d20km1", "middle dice", ["1239/80"]),
        ("/roll 5d6 i", "imploding", []),
        ("/roll 4d3 fudge", "aliases", []),
        ("/r 6d10cs>=8x", "Foundry has", []),
        ("!r 4d6kh3kl1", "Avrae has", []),
        ("!r 5+1d20 adv", "starts the roll", []),
        ("roll20: 4d6kh[[3]]", "Roll20 has", []),
        ("2d6![>=5]", "At character 5", []),
        ("2d20[kh1]", "At character 5", []),
        ("rolling 1d20+5", "At character 9", []),
        ("Attack: [[1d20+5]] Damage: [[1d8]]", "At character", []),
        ("2d6 with advantage", "which die", []),
    ],
)
def test_a_refusal_offers_only_what_may_have_been_meant(text, cause, means):
    with pytest.raises(NotationError, match=cause) as refusal:
        evaluate(text)
    offered = pickle.loads(pickle.dumps(refusal.value)).suggestions
    for suggestion, mean in zip(offered, means, strict=True):
        assert close(evaluate(suggestion), mean)


def test_where_table_tops_disagree_each_is_another_reading():
    assert list(other_readings("2d6ro<2")) == ["roll20", "avrae"]
    with pytest.raises(NotationError):
        other_readings("2d")


@pytest.mark.parametrize(
    ("text", "mean", "name"),
    [
        ("[[/r 1d4 # days]]", "5/2", "days"),
        ("[[1d20+3 &{tracker}]]", "27/2", ""),
        ("Attack: [[1d20+5]]", "31/2", "Attack"),
        ("roll20: To hit: [[1d20+5]]", "31/2", "To hit"),
        ("[[/r 1d20+5]]{Attack}", "31/2", "Attack"),
        ("dicemaiden: 2d8 ! 2nd attack", "9", "2nd attack"),
        ("!r 1d20 adv Stealth", "553/40", "Stealth"),
    ],
)
def test_a_pasted_roll_keeps_its_name(text, mean, name):
    reading = reading_of(text, None)
    assert close(reading.roll, mean) and (comment_of(text) or reading.parsed[0].name) == name


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("2d20 + 5 # vs 15", {"roll": ["2d20 + 5 # vs 15"]}),
        ("2d6[vs undead] vs d12 # axe", {"a": ["2d6[vs undead]"], "b": ["d12 # axe"]}),
        ("2d6 # sword VS d12 # axe", {"a": ["2d6 # sword"], "b": ["d12 # axe"]}),
    ],
)
def test_vs_in_a_name_parts_no_rolls(text, link):
    assert question_in(text).link == link


def test_a_meaning_that_we_lack_is_named_beside_ours():
    remarks = gist("distributions", {"roll": ["2 +d20"]}).remarks
    assert any("Dice Maiden makes 2 separate rolls" in remark for remark in remarks)


def test_a_repair_must_work_with_the_values_given():
    def repairs(values):
        with pytest.raises(NotationError) as refusal:
            evaluate("d6/n + 3 d6", values=values)
        return refusal.value.suggestions

    assert repairs({"n": 2}) == repairs({}) != repairs({"n": 0}) == ()
