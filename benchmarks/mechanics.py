"""Game mechanics with their pools five times as large, beside icepool's fastest form of each."""

from collections.abc import Callable
from typing import Any

from benchmarks.commits import Commit
from benchmarks.measure import against, header, measure, measure_beside, row
from benchmarks.rolls import WARM_UP_SIDES, fingerprint, nested

Idiom = Callable[[Any], Any]
TARGET = 3
ATTACK = "let r = d20; if r = 20 then 10d8+4 else if r > 1 and r+7 >= 15 then 5d8+4 else 0"
ROUNDS = 45  # where dicecore cuts `rolls_until` off, so that the results are equal


def attack(ice: Any) -> Any:
    hit = 5 @ ice.d8
    critical, hit = hit + hit + 4, hit + 4
    return ice.d20.map(lambda r: critical if r == 20 else hit if r > 1 and r + 7 >= 15 else 0)


def rounds(ice: Any) -> Any:
    """One addition for each round."""
    damage, totals, reached = attack(ice), ice.Die([0]), [0]
    for _ in range(ROUNDS - 1):
        totals = (totals + damage).clip(None, 150)
        reached.append(totals.quantity(150))
    size = damage.denominator()
    so_far = [ways * size ** (ROUNDS - n) for n, ways in enumerate(reached)] + [size**ROUNDS]
    return ice.Die({n: so_far[n] - so_far[n - 1] for n in range(1, ROUNDS + 1)})


def two_counts(
    sides: int, first: range, second: range, verdict: Callable[[int, int], bool]
) -> list[Idiom]:
    """Of 30 dice. Both counts are digits of one number, which icepool adds faster than vectors."""

    def with_sums(*factors: int) -> Idiom:
        def idiom(ice: Any) -> Any:
            die = ice.Die([100 * (x in first) + (x in second) for x in range(1, sides + 1)])
            return nested(die, factors).map(lambda both: int(verdict(*divmod(both, 100))))

        return idiom

    return [with_sums(30), with_sums(5, 6), with_sums(5, 3, 2)]


def opposed(ice: Any) -> Any:
    """Restated, which is 500 times as fast there: the highest die wins, and then its copies."""

    class Top(ice.MultisetEvaluator):  # type: ignore[misc]
        def initial_state(self, order: Any, *_: Any) -> int:
            if order != ice.Order.Descending:
                raise ice.UnsupportedOrder
            return 0

        def next_state(self, state: int, _: Any, face: int, count: int) -> int:
            return state or (100 * face + count if count else 0)

    top = Top()
    return top(ice.d6.pool(25)) > top(ice.d6.pool(20))


def blades(ice: Any) -> Any:
    def verdict(second: int, first: int) -> int:
        return 7 if second == 6 else first

    return ice.d6.pool(15).highest(2).expand().map(verdict, star=True)


CASES: dict[str, list[Idiom]] = {
    ATTACK: [attack],
    f"rolls_until({ATTACK}, 150)": [rounds],
    "let a = 5d6+2; (a > 5d10) + (a > 5d10)": [
        lambda ice: (lambda c: (5 @ ice.d6 + 2).map(lambda a: 2 @ (c < a)))(5 @ ice.d10)
    ],
    "let p = 30d10; count(p >= 6) = 0 and count(p = 1) > 0": [
        *two_counts(10, range(6, 11), range(1, 2), lambda hits, ones: not hits and ones > 0),
        lambda ice: ice.Die([1, 0, 0, 0, 0, 2, 2, 2, 2, 2]).highest(30, 1) == 1,
    ],
    "let p = 30d10; count(p >= 6) + 2*(count(p = 10)/2) >= 20": two_counts(
        10, range(6, 11), range(10, 11), lambda hits, tens: hits + 2 * (tens // 2) >= 20
    ),
    "let p = 30d6; count(p >= 5) = 0 and count(p = 1) > 15": two_counts(
        6, range(5, 7), range(1, 2), lambda hits, ones: not hits and ones > 15
    ),
    "let p = 15d6; if count(p = 6) > 1 then 7 else highest(p, 1)": [blades],
    "let a = 25d6; let b = 20d6; count(a >= highest(b, 1)) > count(b >= highest(a, 1))": [opposed],
    "matching(25d6) >= 7": [lambda ice: ice.d6.pool(25).largest_count() >= 7],
    "straight(25d6) >= 4": [
        lambda ice: ice.d6.pool(25).largest_straight() >= 4,
        lambda ice: ice.d6.pool(25).unique().largest_straight() >= 4,
    ],
    "matching(30d10) >= 6": [lambda ice: ice.d10.pool(30).largest_count() >= 6],
    "let r = 10d6; r = 25 or r = 30 or r = 45": [
        lambda ice: (10 @ ice.d6).map(lambda r: int(r in (25, 30, 45)))
    ],
    "30d(20d6kh15)kh1": [lambda ice: ice.d6.highest(20, 15).highest(30, 1)],
}


def ours(text: str) -> Any:
    from dicecore import evaluate

    for sides in WARM_UP_SIDES:
        evaluate(f"let p = 2d{sides}; if count(p > 3) > 1 or matching(p) = 2 then d3+1 else 0")
    return lambda: evaluate(text), lambda roll: fingerprint(roll.weights.items())


def peer(text: str, idiom: int) -> Any:
    import icepool

    for sides in WARM_UP_SIDES:
        die = icepool.d(sides)
        (2 @ die).map(lambda x: icepool.d(3) + 1 if x > 3 else 0)
        die.pool(2).largest_count(), die.highest(3, 2)
    call = CASES[text][idiom]
    return lambda: call(icepool), lambda die: fingerprint((int(x), w) for x, w in die.items())


def main(other: Commit) -> None:
    header("Roll", "dicecore", "icepool", "Against icepool (target)", f"Time against {other.name}")
    ours_in_all = theirs_in_all = 0.0
    for text, idioms in CASES.items():
        mine, change = measure_beside(other, ours, text, samples=5)
        runs = [measure(peer, text, i, samples=5) for i in range(len(idioms))]
        if mine.failure or any(run.answer != mine.answer for run in runs):
            raise SystemExit(f"{text}: one failed, or the results differ: {mine}, {runs}")
        best = min(runs, key=lambda run: run.seconds)
        ours_in_all, theirs_in_all = ours_in_all + mine.seconds, theirs_in_all + best.seconds
        shown = text.replace(ATTACK, "ATTACK") if text != ATTACK else text
        row(f"`{shown}`", mine, best, against(best.seconds / mine.seconds, TARGET), change)
    print(f"\nAll together: {theirs_in_all / ours_in_all:.1f}x. Every result was exactly the same.")
