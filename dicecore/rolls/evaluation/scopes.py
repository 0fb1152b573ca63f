"""The named rolls of one `let`, while its body is run for each thing that it can tell apart."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod

from dicecore.exact import budget, cost
from dicecore.exact.arithmetic import in_order
from dicecore.exact.bigint import over_one_denominator
from dicecore.exact.cut_offs import CutOff
from dicecore.exact.distribution import Distribution, cut_short
from dicecore.exact.mixing import mix
from dicecore.exact.pools.features import Feature
from dicecore.exact.pools.hidden import HiddenPool, HiddenTotal
from dicecore.exact.pools.partial_rolls import Knowledge
from dicecore.rolls.evaluation.values import Whole

Named = HiddenPool | HiddenTotal
Asked = Callable[[int, Named], Feature]  # from the number in the question, and the roll
_CURE = "Name fewer rolls, ask less of them, or use smaller ones."
_RUNS_AT_ONCE = 50
_NONE = Fraction(0)


class Scope:
    """One run's view of the rolls. Answers that it doesn't go on with join the waiting runs."""

    __slots__ = ("known", "rolls", "waiting")

    def __init__(self) -> None:
        self.rolls: tuple[Named, ...] = ()
        self.known: list[Knowledge] = []
        self.waiting: list[tuple[tuple[Named, ...], list[Knowledge]]] = []

    def answer(self, place: int, kind: str, number: int, feature: Asked) -> int:
        roll, known = self.rolls[place], self.known
        if (measure := roll.numbers.get((kind, number))) is None:
            measure = roll.number_of((kind, number), feature(number, roll))
        if (answer := known[place].answers.get(measure)) is not None:
            return answer
        for part in roll.divided(known[place], measure):
            known[place] = part
            self.waiting.append((self.rolls, known.copy()))
        self.waiting.pop()  # this run goes on with the last
        return known[place].answers[measure]

    def result(
        self, sources: Sequence[Callable[[], Named]], body: Callable[[], Whole], steps: int
    ) -> Distribution:
        """A source may ask about the rolls before it. `steps` is the most that one run takes."""
        results: dict[tuple[Named, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        rolled: dict[tuple[Named, ...], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        by_id: dict[int, Distribution] = {}
        self.waiting, runs, ways = [((), [])], 0, 1
        while self.waiting:
            if not runs % _RUNS_AT_ONCE:
                _charge_runs(min(_RUNS_AT_ONCE, len(self.waiting) + runs), steps, ways, by_id)
            runs += 1
            self.rolls, self.known = self.waiting.pop()
            while len(self.rolls) < len(sources):
                roll = sources[len(self.rolls)]()
                self.rolls += (roll,)
                self.known.append(roll.nothing_known)
            outcome, ways = body(), 1
            for known in self.known:
                ways *= known.ways
            if isinstance(outcome, int):
                results[self.rolls][outcome] += ways
            else:
                by_id[id(outcome)] = outcome
                rolled[self.rolls][id(outcome)] += ways
        parts = [
            (rolls, total, in_order(weights, total, None))
            for rolls, weights in results.items()
            for total in [sum(weights.values())]
        ]
        parts += [(rolls, w, by_id[key]) for rolls, ws in rolled.items() for key, w in ws.items()]
        return _mixed(parts)


def _charge_runs(runs: int, steps: int, ways: int, kept: dict[int, Distribution]) -> None:
    width = ways.bit_length()
    work = cost.steps(runs * steps) + cost.plain_products(runs, width / 2, width / 2)
    budget.charge(work, 1_500 * len(kept), _CURE)


def _mixed(parts: Sequence[tuple[tuple[Named, ...], int, Distribution]]) -> Distribution:
    """Each part has so many ways, out of all the ways that its named rolls can fall."""
    totals: dict[tuple[Named, ...], int] = {}
    cut_off = _NONE
    for rolls in dict.fromkeys(rolls for rolls, _, _ in parts):
        budget.charge(cost.CALL)
        totals[rolls] = prod(one.total for one in rolls)
        cut_off = max(cut_off, sum((one.cut_off for one in rolls if one.cut_off), _NONE))
    weights = [ways for _, ways, _ in parts]
    if len(totals) > 1:
        budget.charge(cost.reductions(len(parts), max(totals.values()).bit_length()))
        weights, _ = over_one_denominator([(ways, totals[rolls]) for rolls, ways, _ in parts])
    roll = mix(zip(weights, (part for _, _, part in parts), strict=True))
    return cut_short(roll, CutOff(cut_off) if cut_off else None)
