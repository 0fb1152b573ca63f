"""Generated rolls with names, choices and pools, against a roller that lists every way they fall.

A case is a text, and a function from the named dice to the chance of each result.
"""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from dicecore import DiceError, evaluate
from dicecore.exact import budget
from dicecore.rolls.parsing.pasted import from_link
from dicecore.rolls.readback import in_words
from dicecore.rolls.readings import candidates

RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
DICE = {"d2": [1, 2], "d3": [1, 2, 3], "d4": [1, 2, 3, 4], "d{-1,2,2,3}": [-1, 2, 2, 3]}
KEEPS = {"": (None, None), "kh2": (-2, None), "kl2": (0, 2), "dl1": (1, None), "dl1dh1": (1, -1)}
VALUES = {"ac": 3, "bonus": -1}


def sure(value):
    return {value: Fraction(1)}


def then(chances, follow):
    result = Counter()
    for value, p in chances.items():
        for outcome, q in follow(value).items():
            result[outcome] += p * q
    return result


def joint(tables, combine):
    result = Counter()
    for entries in product(*(table.items() for table in tables)):
        result[combine(*(value for value, _ in entries))] += prod(p for _, p in entries)
    return result


def fair(faces):
    return {face: Fraction(n, len(faces)) for face, n in Counter(faces).items()}


def hands(dice, keep=""):
    return joint(dice, lambda *faces: tuple(sorted(faces)[slice(*KEEPS[keep])]))


def longest_run(hand):
    return max((n for x in hand for n in range(1, 9) if {*range(x, x + n)} <= {*hand}), default=0)


class Writer:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def pool(self, names):
        """Its results are sorted hands."""
        die, other, keep = self.pick(list(DICE)), self.pick(list(DICE)), self.pick(list(KEEPS))
        one, two = fair(DICE[die]), fair(DICE[other])
        match self.pick(["plain", "plain", "mixed", "counted", "repeated", "rerolled", "either"]):
            case "plain":
                count = self.pick([3, 4])
                return f"{count}{die}{keep}", lambda _: hands([one] * count, keep)
            case "mixed":
                sign = "+" if keep else ","
                return f"{{2{die}{sign}{other}}}{keep}", lambda _: hands([one, one, two], keep)
            case "counted":
                text, count = self.number(names, 0)
                return f"(min(3,abs({text}))){die}{keep}", lambda env: then(
                    count(env), lambda n: hands([one] * min(3, abs(n)), keep)
                )
            case "repeated":
                text, roll = self.number(names, 0)
                each = lambda env: joint([roll(env), fair([1, 2])], operator.add)  # noqa: E731
                return f"3d(({text})+d2){keep}", lambda env: hands([each(env)] * 3, keep)
            case "rerolled":
                again = then(one, lambda face: one if face == 2 else sure(face))
                return f"3{die}ro2{keep}", lambda _: hands([again] * 3, keep)
        text, test = self.test(names, 0)
        return f"if {text} then 3{die} else 4{other}{keep}", lambda env: then(
            test(env), lambda yes: hands([one] * 3) if yes else hands([two] * 4, keep)
        )

    def look(self, names, depth):
        pools = [name for name, is_pool in names.items() if is_pool]
        if pools and self.pick([1, 1, 1, 0]):
            name = self.pick(pools)
            text, pool = name, lambda env: sure(env[name])
        else:
            text, pool = self.pool(names)
            text = f"({text})"
        relation, (bar, target) = self.pick(list(RELATIONS)), self.number(names, depth - 1)
        passes = RELATIONS[relation]
        form, answer = self.pick(
            [
                (f"count({text} {relation} ({bar}))", lambda h, t: sum(passes(x, t) for x in h)),
                (f"highest({text}, 1)", lambda h, _: sum(h[-1:])),
                (f"lowest({text})", lambda h, _: sum(h[:1])),
                (f"highest({text}, (1+1))", lambda h, _: sum(h[-2:])),
                (f"lowest({text}, (1+1))", lambda h, _: sum(h[:2])),
                (f"matching({text})", lambda h, _: max(Counter(h).values(), default=0)),
                (f"straight({text})", lambda h, _: longest_run(h)),
            ]
        )
        if "(1+1)" in form and "dl1dh1" in str(names.get(text, text)):  # one die: `max` is meant
            return self.look(names, depth)
        return form, lambda env: joint([pool(env), target(env)], answer)

    def test(self, names, depth):
        if depth > 0 and (word := self.pick(["and", "or", "not", ""])):
            (a, first), (b, second) = self.test(names, depth - 1), self.test(names, depth - 1)
            if word == "not":
                return f"not ({a})", lambda env: joint([first(env)], lambda x: 1 - x)
            both = min if word == "and" else max
            return f"({a}) {word} ({b})", lambda env: joint([first(env), second(env)], both)
        (a, left), (b, right) = self.number(names, depth), self.number(names, depth - 1)
        relation = self.pick(list(RELATIONS))
        return f"({a}) {relation} ({b})", lambda env: joint(
            [left(env), right(env)], lambda x, y: int(RELATIONS[relation](x, y))
        )

    def let(self, names, depth):
        name, is_pool = self.pick(["p", "r", "dex", "w", "hits"]), self.pick([1, 1, 0])
        text, roll = self.pool(names) if is_pool else self.number(names, depth - 1)
        inside = names | {name: is_pool and text}
        rest, body = (self.let if self.pick([1, 0, 0]) and len(names) < 2 else self.number)(
            inside, depth
        )
        return f"let {name} = {text}; {rest}", lambda env: then(
            roll(env), lambda value: body(env | {name: value})
        )

    def number(self, names, depth):
        kinds = ["sum", "sum", "look", "look", "if", "test", "let", "divide", "until", "size"]
        kind = self.pick(kinds if depth > 0 else ["die", "value", *["name"] * 3 * bool(names)])
        if kind == "die":
            die = self.pick(list(DICE))
            return die, lambda _: fair(DICE[die])
        if kind == "value":
            text, value = self.pick([*VALUES.items(), ("0", 0), ("2", 2)])
            return text, lambda _: sure(value)
        if kind == "name":
            name = self.pick(list(names))
            return name, lambda env: sure(sum(v) if isinstance(v := env[name], tuple) else v)
        if kind in ("look", "test", "let"):
            return getattr(self, kind)(names, depth - 1)
        (a, first), (b, second) = self.number(names, depth - 1), self.number(names, depth - 1)
        if kind == "sum":
            sign, apply = self.pick([("+", operator.add), ("-", operator.sub), ("*", operator.mul)])
            return f"({a}) {sign} ({b})", lambda env: joint([first(env), second(env)], apply)
        if kind == "divide":
            return f"let z = {a}; if z = 0 then {b} else 7/z", lambda env: then(
                first(env), lambda z: sure(7 // z) if z else second(env)
            )
        if kind == "size":
            return f"let z = {a}; 2d(min(3,abs(z))+1)", lambda env: then(
                first(env), lambda z: joint([fair(range(1, min(3, abs(z)) + 2))] * 2, operator.add)
            )
        if kind == "until":

            def rolls(step, goal):
                if goal <= 0:
                    return sure(0)
                return then(step, lambda x: joint([rolls(step, goal - x)], lambda n: n + 1))

            return f"rolls_until(abs({a})+1, min(4,{b}))", lambda env: then(
                second(env), lambda t: rolls(joint([first(env)], lambda x: abs(x) + 1), min(4, t))
            )
        text, test = self.test(names, depth - 1)
        return f"if {text} then {a} else {b}", lambda env: then(
            test(env), lambda yes: first(env) if yes else second(env)
        )


@pytest.mark.parametrize("batch", range(4))
def test_mechanics_match_enumeration(batch):
    for seed in range(120 * batch, 120 * (batch + 1)):
        text, roll = Writer(seed).let({}, 2)
        result = evaluate(text, values=VALUES)
        assert dict(result) == {x: p for x, p in roll({}).items() if p}, text
        assert list(result) == sorted(result) and not result.cut_off
        assert {type(ways) for ways in (result.total, *result.weights.values())} == {int}
        assert in_words(candidates(text, None)[0].root)
        assert from_link(text) == text


@pytest.mark.parametrize("mark", ["!", "!!", "!kh2"])
def test_exploding_pools_match_rolling_deep(mark):
    chains = Counter()
    for sixes, last in product(range(20), range(1, 6)):
        dice = (6,) * sixes + (last,)
        chains[(sum(dice),) if mark == "!!" else dice] += Fraction(1, 6 ** len(dice))
    kept = slice(-2 if "k" in mark else None, None)

    def score(*parts):
        hand = sorted(sum(parts, ()))[kept]
        return 100 * sum(x >= 5 for x in hand) + 10 * longest_run(hand) + hand[0]

    expected = joint([chains] * 2, score)
    actual = evaluate(f"let p = 2d6{mark}; 100*count(p >= 5) + 10*straight(p) + lowest(p)")
    assert sum(abs(actual.get(x, 0) - expected[x]) for x in {*actual, *expected}) < 3e-12
    assert actual.cut_off <= Fraction(1, 10**12) and bool(actual.cut_off) == ("k" not in mark)


def test_any_clauses_give_a_result_or_a_refusal():
    pieces = "let if then else and or not x p = = ; ; ( ) ) , d6 3d4 0 2 + - / > >= ! kh1".split()
    pieces += ["count(", "highest(", "matching(", "straight(", "rolls_until(", "2d(", "{", "}"]
    starts = ["", "let p = 3d4;", "let x = d4-1; if x", "let p = 2d4; count(p", "if d2 = 1 then"]
    chooser, results = random.Random(0), 0
    for _ in range(6000):
        text = " ".join([chooser.choice(starts), *chooser.choices(pieces, k=chooser.randint(1, 4))])
        try:
            with budget.request(trial=20_000_000):
                result = evaluate(text, values={"x": 2})
            assert sum(result.weights.values()) == result.total, text
            assert in_words(candidates(text, None)[0].root)
            results += 1
        except budget.Unfinished:
            continue
        except DiceError as refusal:
            assert str(refusal), text
    assert results > 100
