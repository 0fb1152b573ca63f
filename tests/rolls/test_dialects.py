"""Rolls as each table top reads them. Means are from icepool 2.1.3, or worked by hand."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from dicecore import DiceError, NotationError, evaluate
from dicecore.errors import UnsupportedError
from dicecore.rolls.readback import in_words
from dicecore.rolls.readings import candidates

MEANS = {
    "roll20": {
        "1d20cs>20 + 3[STR] + 2[PROF]|[[1d20cs20cf1+5]]|/r 1d20+5 Roll for Initiative": "31/2",
        "{4d6,3d8}kh1": "584645/36864",
        "{4d6+3d8}k4": "6930401/331776",
        "{4d6+3d8+2}k4": "7593953/331776",
        "{1d8!,1d6!}kh1": "6.47864776",
        "/r 1d20>15|1d20>=15|1d20<6": "3/10",
        "{5d6!!}>8": "0.69444444",
        "{3d20+5}>21": "3/4",
        "{3d20+5}>21f<10|0d0|10d6<3f>4": "0",
        "{d6+1,d6+2}>7": "1/2",
        "{2d20kh1+5}>25": "39/400",
        "10d10>8f1": "2",
        "2d6ro<2": "25/3",
        "8d6r|8d6r1sd|8d6r2r4r6+8": "32",
        "d6!p": "4",
        "2d(3+3)!|2d6! Sneak attack": "42/5",
        "floor(8d6/2)|floor(8d6*0.5)": "55/4",
        "ceil(8d6/2)|round(8d6/2)": "57/4",
        "d2**2|(0-d4)%5*-1|(5/2)d1-floor(d2/2)": "5/2",
        "2d6kh5|{1d1,7+0d0}kh1|2d6m": "7",
    },
    "foundry": {
        "{4d6,3d8}kh1": "584645/36864",
        "floor(8d6/2)|floor(8d6*0.5)": "55/4",
        "ceil(8d6/2)": "57/4",
        "2d6r<3": "25/3",
        "2d6rr<3": "9",
        "1d20r1=1 + 5": "639/40",
        "2d20r1=1kh + 3": "13707/800",
        "{1d8x,1d6x}kh": "6.47864776",
        "6d10xo10": "363/10",
        "d(3+3)xo|d6xo6": "49/12",
        "d6x2=6": "301/72",
        "8d4kh4x": "19.94954427",
        "2d6min2": "22/3",
        "2d6max5": "20/3",
        "6d10cs>=6df1": "12/5",
        "6d6cs>3df|2d6ms>7|2d6ms<7": "0",
        "6d6even|6d6odd|6d6cf<=3|6d6cs>3": "3",
        "6d6sf<3": "15",
        "6d6df1": "19",
        "floor(max(d6/2,2))": "13/6",
    },
    "avrae": {
        "2d6mi2": "22/3",
        "4d6kh3ro1": "10901/864",
        "4d6ro1kh3": "22283789/1679616",
        "!r 4d6e6": "16.8",
        "!r 1d20+5 adv": "753/40",
        "!r 1d20 dis sneaking past": "287/40",
    },
    "dicemaiden": {
        "/roll 4d6 r2|/roll s (Attack) 4d6r2 ! two swords": "50/3",
        "3d6 e6|3d6 e": "49/4",
        "3d6 ie6": "12.6",
        "2d20+4 k1|+d20 + 4": "713/40",
        "+d20 * 2 + 1": "573/20",
        "+d%": "34",
        "-d% + 10": "77",
        "2d8 ! 2nd attack|2d8 !": "9",
        "6d10 t7|6d10 tl4|12d10 t8 f1": "12/5",
        "4d6 ir2": "18",
        "4d6 irg3|d2+1*2+1": "6",
        "4d6 k3|4d6 d1|3d6 adv1": "15869/1296",
    },
}


@pytest.mark.parametrize(
    ("dialect", "text", "mean"),
    [(d, t, m) for d, rolls in MEANS.items() for ts, m in rolls.items() for t in ts.split("|")],
)
def test_means(dialect, text, mean):
    roll = evaluate(text, dialect=dialect)
    assert abs(roll.mean - Fraction(mean)) <= (1e-8 if roll.cut_off or "." in mean else 0)
    assert roll.cut_off <= 1e-12 and roll == evaluate(f"{dialect}: {text}")


SAMPLES = json.loads(Path(__file__).with_name("d20_samples.json").read_text())


def test_avrae_agrees_with_samples_of_its_own_package():
    """Made by scripts/sample_d20.py. No total may be five standard deviations out."""
    compared = 0
    for text, counts in SAMPLES.items():
        try:
            roll = evaluate(text, dialect="avrae")
        except UnsupportedError:
            continue
        compared, samples = compared + 1, sum(counts.values())
        assert {int(total) for total in counts} <= set(roll), text
        for total, chance in roll.items():
            expected = float(chance) * samples
            assert abs(counts.get(str(total), 0) - expected) <= 5 * expected**0.5 + 3, text
    assert compared > 0.9 * len(SAMPLES) > 50


@pytest.mark.parametrize("dialect", ["roll20", "foundry"])
def test_a_total_that_ends_in_a_fraction_is_offered_both_ways(dialect):
    with pytest.raises(NotationError, match="fraction") as refusal:
        evaluate("8d6/2", dialect)
    assert refusal.value.suggestions == ("floor(8d6/2)", "ceil(8d6/2)")
    assert evaluate("2*d6/2", dialect) == evaluate("d6")


@pytest.mark.parametrize(
    ("dialect", "text", "cause"),
    [
        ("roll20", "5d6mt", "Roll20 has counting of matches"),
        ("roll20", "2d(d6)", "Roll20 has dice whose size"),
        ("roll20", "{2*d6}>4", "Roll20 has groups that"),
        ("roll20", "5d10f1", "need a target"),
        ("roll20", "d6**0.5", "Roots"),
        ("roll20", "d6**99", "past the limit"),
        ("roll20", "d6!>1", "never ends"),
        ("roll20", "1d20+5 advantage", "meant to change the roll"),
        ("foundry", "3dc", "Foundry has coins"),
        ("foundry", "sqrt(d6)", "Foundry has this function"),
        ("foundry", "3d6cs>4x", "rolled after “cs”"),
        ("foundry", "1d20>15", "as Foundry"),
        ("foundry", "9d6" + "df1" * 1300, "more modifiers than the limit"),
        ("avrae", "(d6,d8)" + "k1p2" * 7, "more modifiers than the limit"),
        ("avrae", "4d6kh1kl1", "several selectors"),
        ("avrae", "4d6eh1", "on the highest or lowest"),
        ("avrae", "2d6rol3", "may be gone"),
        ("avrae", "2d6+d8 adv", "starts the roll"),
        ("avrae", "5+1d20 adv", "starts the roll"),
        ("avrae", "d6" + "mi1" * 13, "more modifiers than the limit"),
        ("dicemaiden", "5d6 km3", "middle dice"),
        ("dicemaiden", "4cod", "aliases"),
        ("dicemaiden", "4d3 fudge", "aliases"),
        ("dicemaiden", "2 +d20", "2 separate rolls"),
        ("dicemaiden", "3 (Stat) 4d6 k3", "3 separate rolls"),
        ("dicemaiden", "1d20 ! hit; 2d6 ! damage", "several rolls"),
        ("dicemaiden", "4d6+1 t5", "a bonus on each"),
        ("dicemaiden", "2d8-2d6 d1", "reach back"),
        ("dicemaiden", "3d10 t7 + 2d8", "have no target"),
        ("roll20", "4d6kh[[3]]", "number is worked out"),
        ("roll20", "4d6 kh", "meant to change the roll"),
        ("avrae", "4d6 drop lowest", "meant to change the roll"),
        ("troll", "d6", "Choose from roll20, foundry, avrae, dicemaiden"),
    ],
)
def test_what_we_lack_is_refused_by_name(dialect, text, cause):
    with pytest.raises(DiceError, match=cause):
        evaluate(text, dialect)


@pytest.mark.parametrize(
    ("dialect", "text", "words"),
    [
        ("foundry", "8d4kh4x", "keep the highest four, roll an extra die for every 4"),
        ("foundry", "2d20r1=1kh", "reroll at most one die showing 1, keep the highest"),
        ("roll20", "9d10>8f1", "showing 8 or more, take one off for each die showing 1"),
        ("roll20", "ceil(d6*1.5)", "multiply by 1.5, round up"),
        ("avrae", "d6mi2/2", "turn any die below 2 to 2, divide by 2, round toward zero"),
    ],
)
def test_reading_back(dialect, text, words):
    assert in_words(candidates(text, dialect)[0].root).endswith(words)
