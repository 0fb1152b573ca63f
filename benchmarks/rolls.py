"""Rolls, beside icepool and dyce. dicecore starts from text; the peers from their own objects."""

import warnings
from collections.abc import Callable, Iterable
from hashlib import sha256
from math import gcd
from typing import Any, NamedTuple

from benchmarks.measure import Measured, against, header, measure, row

Idiom = Callable[[Any], Any]
WARM_UP_SIDES = range(21, 31)  # warms each library's code, on dice that no case uses
CUSTOM = [1, 1, 2, 3, 5, 8]
# The depth at which dicecore stops for 30 dice, so that the results are equal to the last digit.
COUNT_DEPTH = 13


def icepool_successes(ice: Any) -> Any:
    faces = [0] * 7 + [1, 1]
    die = ice.Die([*faces, 1])
    for _ in range(COUNT_DEPTH):
        die = ice.Die([*faces, die + 1])
    return die


def dyce_successes(dyce: Any) -> Any:
    counts = {0: 7, 1: 3}
    for depth in range(1, COUNT_DEPTH + 1):
        again, counts = counts, {0: 7 * 10**depth, 1: 2 * 10**depth}
        for successes, ways in again.items():
            counts[successes + 1] = counts.get(successes + 1, 0) + ways
    return dyce.H(counts)


class Case(NamedTuple):
    target: float
    icepool: list[Idiom]  # the faster one is reported
    dyce: list[Idiom]


def summed(target: float, dice: int, sides: int) -> Case:
    return Case(
        target,
        [lambda ice: dice @ ice.d(sides)],
        [lambda dyce: dice @ dyce.H(sides)],
    )


def kept(target: float, dice: int, sides: int, keep: int, plus: int = 0) -> Case:
    def bonus(die: Any) -> Any:
        return die + plus if plus else die

    return Case(
        target,
        [
            lambda ice: bonus(ice.d(sides).highest(dice, keep)),
            lambda ice: bonus(ice.d(sides).pool(dice).highest(keep).sum()),
        ],
        [lambda dyce: bonus((dice @ dyce.P(sides)).at(slice(-keep, None)))],
    )


CASES = {
    "9d4": summed(1, 9, 4),
    "4d6kh3": kept(1, 4, 6, 3),
    "2d20kh1+5": kept(1, 2, 20, 1, plus=5),
    "100d6": summed(50, 100, 6),
    "100d100": summed(100, 100, 100),
    "20d20kh10": kept(10, 20, 20, 10),
    "100d20kh10": kept(10, 100, 20, 10),
    "50d100kh25": kept(30, 50, 100, 25),
    # Past three extra tens, a fourth changes nothing in the highest four.
    "8d10!kh4": Case(3, [lambda ice: ice.d10.explode_to_pool(8, depth=3).highest(4).sum()], []),
    "30d10!cs>=8": Case(
        3, [lambda ice: 30 @ icepool_successes(ice)], [lambda dyce: 30 @ dyce_successes(dyce)]
    ),
    "{4d8,4d6,4d4}kh5": Case(
        3,
        [lambda ice: ice.Pool({ice.d8: 4, ice.d6: 4, ice.d4: 4}).highest(5).sum()],
        [lambda dyce: dyce.P(*[8, 6, 4] * 4).at(slice(-5, None))],
    ),
    "200d{1,1,2,3,5,8}": Case(
        3,
        [lambda ice: 200 @ ice.Die(CUSTOM)],
        [lambda dyce: 200 @ dyce.H({face: CUSTOM.count(face) for face in CUSTOM})],
    ),
    "1000d6": summed(100, 1000, 6),
}


def fingerprint(weights: Iterable[tuple[int, int]]) -> str:
    pairs = sorted((outcome, ways) for outcome, ways in weights if ways)
    common = gcd(*(ways for _, ways in pairs))
    return sha256(str([(x, hex(ways // common)) for x, ways in pairs]).encode()).hexdigest()


def ours(text: str) -> Any:
    from dicecore import evaluate

    for sides in WARM_UP_SIDES:
        for warm_up in (f"2d{sides}", f"3d{sides}kh2+1"):
            evaluate(warm_up)
    return lambda: evaluate(text), lambda roll: fingerprint(roll.weights.items())


def peer(name: str, text: str, idiom: int) -> Any:
    warnings.simplefilter("ignore")
    library = __import__(name)
    for sides in WARM_UP_SIDES:
        for case in (summed(0, 2, sides), kept(0, 3, sides, 2, plus=1)):
            for warm_up in getattr(case, name):
                warm_up(library)
    call = getattr(CASES[text], name)[idiom]
    return lambda: call(library), lambda die: fingerprint(die.items())


def fastest(name: str, text: str) -> Measured:
    runs = [measure(peer, name, text, i) for i in range(len(getattr(CASES[text], name)))]
    none = Measured(failure="no built-in form")
    return min(runs, key=lambda run: (bool(run.failure), run.seconds), default=none)


def main() -> None:
    header("Roll", "dicecore", "icepool", "dyce", "Against icepool (target)", "Against dyce")
    for text, case in CASES.items():
        mine, icepool, dyce = measure(ours, text), fastest("icepool", text), fastest("dyce", text)
        if mine.failure or any(not p.failure and p.answer != mine.answer for p in (icepool, dyce)):
            raise SystemExit(f"{text}: dicecore failed, or the results differ")
        ratios = [
            "-" if p.failure else f"{p.seconds / mine.seconds:,.1f}x" for p in (icepool, dyce)
        ]
        if not (icepool.failure and dyce.failure):
            column, rival = (1, dyce) if icepool.failure else (0, icepool)
            ratios[column] = against(rival.seconds / mine.seconds, case.target)
        row(f"`{text}`", mine, icepool, dyce, *ratios)
    print("\nEvery peer that finished gave exactly the same distribution.")
