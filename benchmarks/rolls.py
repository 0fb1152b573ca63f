"""Rolls, beside icepool and dyce. dicecore starts from text; the peers from their own objects."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from hashlib import sha256
from math import gcd
from operator import itemgetter
from typing import Any, NamedTuple

from benchmarks.commits import Commit
from benchmarks.measure import Measured, against, header, measure, measure_beside, row

Idiom = Callable[[Any], Any]
WARM_UP_SIDES = range(21, 31)  # warms each library's code, on dice that no case uses
THIRTY = [30], [5, 6], [5, 3, 2]
HUNDRED = [100], [10, 10], [5, 5, 2, 2], [25, 2, 2]
TWO_HUNDRED = [200], [10, 20], [5, 5, 2, 2, 2]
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
    icepool: list[Idiom]  # the fastest is reported
    dyce: list[Idiom]


def nested(die: Any, factors: Sequence[int]) -> Any:
    """As in `10 @ (10 @ die)`, which both peers can do faster than `100 @ die`."""
    for factor in factors:
        die = factor @ die
    return die


def sums(one_die: Idiom, *factorings: Sequence[int]) -> list[Idiom]:
    return [partial(lambda f, library: nested(one_die(library), f), f) for f in factorings]


def summed(target: float, sides: int, *factorings: Sequence[int]) -> Case:
    return Case(
        target,
        sums(lambda ice: ice.d(sides), *factorings),
        sums(lambda dyce: dyce.H(sides), *factorings),
    )


def surveyed(dyce: Any, pool: Any, keep: int) -> Any:
    def take(state: tuple[int, int], face: int, showing: int) -> tuple[int, int]:
        taken = min(showing, keep - state[0])
        return state[0] + taken, state[1] + face * taken

    order = dyce.p.survey_outcome_order_descending
    return pool.survey(accumulate=take, initial=(0, 0), order=order, settle=itemgetter(1))


def kept(target: float, dice: int, sides: int, keep: int, plus: int = 0) -> Case:
    def bonus(die: Any) -> Any:
        return die + plus if plus else die

    return Case(
        target,
        [
            lambda ice: bonus(ice.d(sides).highest(dice, keep)),
            lambda ice: bonus(ice.d(sides).pool(dice).highest(keep).sum()),
        ],
        [lambda dyce: bonus(surveyed(dyce, dice @ dyce.P(sides), keep))]
        # Listing the rolls is quicker for a few dice, and takes over a minute for twenty.
        + [lambda dyce: bonus((dice @ dyce.P(sides)).at(slice(-keep, None)))] * (dice < 20),
    )


CASES = {
    "9d4": summed(1, 4, [9], [3, 3]),
    "4d6kh3": kept(1, 4, 6, 3),
    "2d20kh1+5": kept(1, 2, 20, 1, plus=5),
    "100d6": summed(50, 6, *HUNDRED),
    "100d100": summed(100, 100, *HUNDRED),
    "20d20kh10": kept(10, 20, 20, 10),
    "100d20kh10": kept(10, 100, 20, 10),
    "50d100kh25": kept(30, 50, 100, 25),
    # Past three extra tens, a fourth changes nothing in the highest four.
    "8d10!kh4": Case(3, [lambda ice: ice.d10.explode_to_pool(8, depth=3).highest(4).sum()], []),
    "30d10!cs>=8": Case(3, sums(icepool_successes, *THIRTY), sums(dyce_successes, *THIRTY)),
    "{4d8,4d6,4d4}kh5": Case(
        3,
        [lambda ice: ice.Pool({ice.d8: 4, ice.d6: 4, ice.d4: 4}).highest(5).sum()],
        [
            lambda dyce: dyce.P(*[8, 6, 4] * 4).at(slice(-5, None)),
            lambda dyce: surveyed(dyce, dyce.P(*[8, 6, 4] * 4), 5),
        ],
    ),
    "200d{1,1,2,3,5,8}": Case(
        3,
        sums(lambda ice: ice.Die(CUSTOM), *TWO_HUNDRED),
        sums(lambda dyce: dyce.H({face: CUSTOM.count(face) for face in CUSTOM}), *TWO_HUNDRED),
    ),
    "1000d6": summed(100, 6, [10, 10, 10], [5, 5, 5, 2, 2, 2]),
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
        for case in (summed(0, sides, [2]), kept(0, 3, sides, 2, plus=1)):
            for warm_up in getattr(case, name):
                warm_up(library)
    call = getattr(CASES[text], name)[idiom]
    return lambda: call(library), lambda die: fingerprint(die.items())


def fastest(name: str, text: str) -> Measured:
    runs = [measure(peer, name, text, i) for i in range(len(getattr(CASES[text], name)))]
    none = Measured(failure="no built-in form")
    return min(runs, key=lambda run: (bool(run.failure), run.seconds), default=none)


def main(other: Commit) -> None:
    peers = "icepool", "dyce", "Against icepool (target)", "Against dyce"
    header("Roll", "dicecore", *peers, f"Time against {other.name}")
    for text, case in CASES.items():
        mine, change = measure_beside(other, ours, text)
        icepool, dyce = fastest("icepool", text), fastest("dyce", text)
        if mine.failure or any(not p.failure and p.answer != mine.answer for p in (icepool, dyce)):
            raise SystemExit(f"{text}: dicecore failed, or the results differ")
        ratios = [
            "-" if p.failure else f"{p.seconds / mine.seconds:,.1f}x" for p in (icepool, dyce)
        ]
        if not (icepool.failure and dyce.failure):
            column, rival = (1, dyce) if icepool.failure else (0, icepool)
            ratios[column] = against(rival.seconds / mine.seconds, case.target)
        row(f"`{text}`", mine, icepool, dyce, *ratios, change)
    print("\nEvery peer that finished gave exactly the same distribution.")
