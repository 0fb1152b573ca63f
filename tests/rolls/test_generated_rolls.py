"""Generated rolls against a roller that lists every way the dice can fall, and against icepool."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecore import DiceError, evaluate
from dicecore.exact import budget
from dicecore.rolls.readback import in_words
from dicecore.rolls.readings import candidates

RELATIONS = {"<=": operator.le, ">=": operator.ge, "=": operator.eq}
OPERATIONS = {
    "({})+({})": operator.add,
    "({})-({})": operator.sub,
    "({})*({})": operator.mul,
    "({})/(abs({})+1)": lambda a, b: a // (abs(b) + 1),
    "min(({}),({}))": min,
    "max(({}),({}))": max,
    "({}) < ({})": lambda a, b: int(a < b),
    "({}) >= ({})": lambda a, b: int(a >= b),
    "({}) != ({})": lambda a, b: int(a != b),
}


def joint(tables, combine):
    result = Counter()
    for entries in product(*(table.items() for table in tables)):
        result[combine(*(value for value, _ in entries))] += prod(p for _, p in entries)
    return result


def merged(*hands):
    return tuple(sorted(sum(hands, ())))


@st.composite
def one_die(draw):
    """Its text, and the chance of each face after rerolls."""
    sides = draw(st.integers(2, 6))
    custom = draw(st.none() | st.lists(st.integers(-3, 40), min_size=1, max_size=4))
    faces = custom or list(range(1, sides + 1))
    text = "d{" + ",".join(map(str, faces)) + "}" if custom else f"d{sides}"
    unlucky, reroll = draw(st.sampled_from(faces)), draw(st.sampled_from(["", "r", "ro"]))
    if reroll == "r" and set(faces) != {unlucky}:
        text, faces = f"{text}r={unlucky}", [face for face in faces if face != unlucky]
    elif reroll == "ro":
        text += f"ro<={unlucky}"
        faces = [second if first <= unlucky else first for first in faces for second in faces]
    return text, {face: Fraction(n, len(faces)) for face, n in Counter(faces).items()}


@st.composite
def selection(draw, dice):
    """Keep and count modifiers, and what they do to a sorted hand."""
    text, cuts = "", []
    for _ in range(draw(st.integers(0, 2))):
        kind = draw(st.sampled_from(["kh", "kl", "dh", "dl"] if dice > 1 else ["kh"]))
        n = draw(st.integers(1, dice - (kind[0] == "d")))
        text += f"{kind}{n}"
        cuts.append({"kh": (-n, None), "kl": (0, n), "dh": (0, -n), "dl": (n, None)}[kind])
        dice = n if kind[0] == "k" else dice - n
    success = draw(st.none() | st.tuples(st.sampled_from(list(RELATIONS)), st.integers(1, 5)))

    def result(hand):
        for start, stop in cuts:
            hand = hand[start:stop]
        return sum(RELATIONS[success[0]](x, success[1]) if success else x for x in hand)

    return text + (f"cs{success[0]}{success[1]}" if success else ""), result


@st.composite
def term(draw):
    groups = draw(st.lists(st.tuples(st.integers(1, 3), one_die()), min_size=1, max_size=3))
    hands = {(): Fraction(1)}
    for count, (_, chances) in groups:
        for _ in range(count):
            hands = joint([hands, {(face,): p for face, p in chances.items()}], merged)
    modifiers, result = draw(selection(sum(count for count, _ in groups)))
    sign = "+" if modifiers.startswith(("k", "d")) else ","
    dice = sign.join(f"{count}{text}" for count, (text, _) in groups)
    return (f"{{{dice}}}" if len(groups) > 1 else dice) + modifiers, joint([hands], result)


def combined(children):
    return st.builds(
        lambda form, a, b: (form.format(a[0], b[0]), joint([a[1], b[1]], OPERATIONS[form])),
        st.sampled_from(list(OPERATIONS)),
        children,
        children,
    )


numbers = st.integers(-5, 9).map(lambda n: (str(n), {n: Fraction(1)}))


@settings(max_examples=400)
@given(st.recursive(term() | numbers, combined, max_leaves=3))
def test_rolls_match_enumeration(case):
    text, expected = case
    result = evaluate(text)
    assert dict(result) == dict(expected)
    assert list(result) == sorted(result)
    assert {type(ways) for ways in (result.total, *result.weights.values())} == {int}


@given(st.lists(st.tuples(st.integers(1, 2), st.integers(2, 4)), min_size=2, max_size=3), st.data())
def test_a_pool_chooses_among_totals_unless_only_dice_can_be_meant(groups, data):
    kind = data.draw(st.sampled_from(["kh", "kl", "dh", "dl"]))
    n = data.draw(st.integers(1, sum(count for count, _ in groups) - (kind[0] == "d")))
    cut = {"kh": slice(-n, None), "kl": slice(n), "dh": slice(-n), "dl": slice(n, None)}[kind]
    rolls = list(product(*(product(range(1, s + 1), repeat=count) for count, s in groups)))
    hands = (map(sum, roll) if n < len(groups) else merged(*roll) for roll in rolls)
    expected = Counter(sum(sorted(hand)[cut]) for hand in hands)
    text = "{" + ",".join(f"{count}d{sides}" for count, sides in groups) + f"}}{kind}{n}"
    assert dict(evaluate(text)) == {x: Fraction(ways, len(rolls)) for x, ways in expected.items()}


@given(st.integers(1, 3), one_die(), st.sampled_from(["", "kh2", "dl1"]))
def test_rolled_counts_match_enumeration(most, die, keep):
    text, chances = die
    kept = {"": slice(None), "kh2": slice(-2, None), "dl1": slice(1, None)}[keep]
    expected = Counter()
    for count in range(most + 1):
        for total, p in joint([chances] * count, lambda *hand: sum(sorted(hand)[kept])).items():
            expected[total] += Fraction(p, most + 1)
    assert dict(evaluate(f"(d{most + 1}-1){text}{keep}")) == dict(expected)


@settings(max_examples=60)
@given(st.integers(1, 2), st.integers(6, 8), st.sampled_from(["!", "!!"]), st.data())
def test_explosions_match_rolling_deep(dice, sides, mark, data):
    hot = data.draw(st.integers(1, sides))
    hands = {}
    for extra in range(18):
        for last in set(range(1, sides + 1)) - {hot}:
            hand = (hot,) * extra + (last,)
            hands[hand if mark == "!" else (sum(hand),)] = hands.get(
                hand if mark == "!" else (sum(hand),), 0
            ) + sides ** -len(hand)
    modifiers, result = data.draw(selection(dice))
    expected = joint([hands] * dice, lambda *parts: result(merged(*parts)))
    actual = evaluate(f"{dice}d{sides}{mark}{hot}{modifiers}")
    assert sum(abs(actual.get(x, 0) - expected[x]) for x in {*actual, *expected}) < 3e-12


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(2, 12)), min_size=1, max_size=3), st.data()
)
def test_larger_pools_match_icepool(groups, data):
    pool = icepool.Pool([icepool.d(sides) for count, sides in groups for _ in range(count)])
    dice = sum(count for count, _ in groups)
    low = data.draw(st.integers(0, dice - 1))
    high = data.draw(st.just(0) | st.integers(0, dice - 1 - low))
    expected = pool[low : dice - high].sum()
    text = "{" + "+".join(f"{count}d{sides}" for count, sides in groups) + f"}}dl{low}dh{high}"
    assert dict(evaluate(text)) == dict(
        zip(expected.outcomes(), expected.probabilities(), strict=True)
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_result_or_a_refusal(seed):
    pieces = "d d6 2d4 4dF d% d{1,2} 0 1 3 12 kh kl dl k r ro ! !! cs < > = >= + - * /".split()
    pieces += "( ) { } [ ] [[ ]] , min( max( abs( # /r x . ≥ İ ٣".split()
    pieces += [" ", "\n", "\0", "\ud800"]
    starts = ["", "", "3d6", "{2d6,d8}", "(d4)d6", "max(d6,2)"]
    chooser = random.Random(seed)
    results = 0
    for _ in range(2500):
        text = chooser.choice(starts) + "".join(chooser.choices(pieces, k=chooser.randint(1, 5)))
        try:
            with budget.request(trial=20_000_000):
                result = evaluate(text)
            assert sum(result.weights.values()) == result.total, text
            assert in_words(candidates(text, None)[0].root)
            results += 1
        except budget.Unfinished:
            continue
        except DiceError as refusal:
            assert str(refusal), text
    assert results > 100
