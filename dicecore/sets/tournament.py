"""Every die of a set against every other."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from math import comb
from numbers import Integral

import numpy as np

from dicecore import limits
from dicecore.arguments import flat, wrong
from dicecore.display.parts import Answer, Chart
from dicecore.errors import DiceError
from dicecore.exact import bigint, budget, cost
from dicecore.exact.arithmetic import repeat
from dicecore.exact.distribution import Distribution, Roll, bits, bounds, checked_roll
from dicecore.exact.odds import Odds, highest_alone, odds_of
from dicecore.exact.shown import Shown
from dicecore.sets.named import DiceSet


class Tournament(Shown):
    """A set of dice, each rolled `rolls` times and summed.

    One die beats another when it wins more often than it loses.
    """

    @budget.budgeted
    def __init__(self, dice: Mapping[str, Roll], *, rolls: int = 1) -> None:
        self.rolls = limits.whole_number(rolls, "The number of rolls", 1, limits.MAX_ROLLS)
        if not isinstance(dice, Mapping):
            raise wrong(dice, 'Give dice by name, as from dice_set("efron") or {"A": die([1, 2])}')
        limits.whole_number(len(dice), "The number of dice in a set", 1, limits.MAX_SET_DICE)
        for name, one in dice.items():
            if not isinstance(one, Distribution | str | Integral):
                raise DiceError(f"“{name}” is not a die. Make one with die([1, 2, 3]).")
        self.names = tuple(dice)
        self._totals = {name: repeat(checked_roll(one), self.rolls) for name, one in dice.items()}
        self._wins = _wins_between(self._totals)

    def odds(self, a: str, b: str) -> Odds:
        self._known([a, b])
        total = self._totals[a].total * self._totals[b].total
        wins, losses = self._wins[a, b], self._wins[b, a]
        return odds_of(wins, total - wins - losses, losses)

    def beats(self, a: str, b: str) -> bool:
        self._known([a, b])
        return self._wins[a, b] > self._wins[b, a]

    @budget.budgeted
    def counters(self, rivals: Iterable[str]) -> list[str]:
        """The dice that beat every rival, the one whose worst chance to win is highest first."""
        chosen = self._known(rivals)
        if not chosen:
            raise DiceError("Name at least one rival.")
        found = [name for name in self.names if all(self.beats(name, r) for r in chosen)]
        return sorted(found, key=lambda name: [-win for win in self._win_chances(name, chosen)])

    def coverage(self, m: int) -> tuple[int, int]:
        """How many choices of `m` different rivals some other die beats, and how many there are."""
        return joint_coverage([self], m)

    def table_odds(self, names: Iterable[str]) -> dict[str, Fraction]:
        """Each die's chance to be highest alone when all roll at once. The rest is ties."""
        listed = _names_in(names)
        players = self._known(listed)
        if not players or len(players) < len(listed):
            raise DiceError("Name one or more dice for the table, each of them once.")
        *alone, _ = highest_alone([self._totals[name] for name in players])
        return dict(zip(players, alone, strict=True))

    def cycles(self, limit: int = 100) -> list[tuple[str, ...]]:
        """Up to `limit` rings in which each die beats the next, shortest first.

        Where there are more, which ones are listed is unspecified.
        """
        import networkx  # slow to load, and most pages don't need it

        limit = limits.whole_number(limit, "The number of cycles to list", 0, limits.MAX_CYCLES)
        budget.charge(cost.steps(30 * len(self.names) * (len(self.names) + limit)))
        graph = networkx.DiGraph(
            (i, j)
            for i, a in enumerate(self.names)
            for j, b in enumerate(self.names)
            if self._wins[a, b] > self._wins[b, a]
        )
        rings = []
        for ring in islice(networkx.simple_cycles(graph), limit):
            start = ring.index(min(ring))
            rings.append(ring[start:] + ring[:start])
        rings.sort(key=lambda ring: (len(ring), ring))
        return [tuple(self.names[i] for i in ring) for ring in rings]

    def _answer(self) -> Answer:
        from dicecore.sets.summary import main_cycle, verdict  # it is built on this class

        return verdict(self, main_cycle(self))

    def _chart(self) -> Chart:
        from dicecore.sets.summary import in_brief

        return in_brief(self)[1]

    def _win_chances(self, name: str, rivals: Sequence[str]) -> list[Fraction]:
        return sorted(self.odds(name, rival).win for rival in rivals)

    def _known(self, names: Iterable[str]) -> list[str]:
        listed = _names_in(names)
        for name in listed:
            if not isinstance(name, Hashable) or name not in self._totals:
                choices = ", ".join(map(str, self.names))
                raise DiceError(f"There is no die called “{name}”. Choose from {choices}.")
        return list(dict.fromkeys(listed))

    @cached_property
    def _beaten_by(self) -> list[int]:
        """For each die, a bit mask of those that beat it."""
        return [
            sum(1 << i for i, a in enumerate(self.names) if self._wins[a, b] > self._wins[b, a])
            for b in self.names
        ]


def _names_in(names: Iterable[str]) -> list[str]:
    if isinstance(names, str):
        return [names]
    return list(flat(names, 'Give the names of dice, as in ["A", "B"]'))


def _wins_between(dice: DiceSet) -> dict[tuple[str, str], int]:
    """Ways for the first die of each pair to come out higher than the second."""
    rolls = dice.values()
    faces, width = sum(map(len, rolls)), max(map(bits, rolls))
    fits = width < 32
    duels = len(dice) * faces
    budget.charge(
        cost.conversions(2 * faces, width)
        + cost.steps(4 * len(dice) ** 2)
        + cost.arrays(8 * len(dice), 10 * duels)
        + (
            0
            if fits
            else cost.quickest_products(duels, width, width) + cost.additions(duels / 4, width)
        ),
        40 * faces if fits else cost.table_bytes(faces, 3 * width),
    )
    kind, number = np.int64 if fits else object, bigint.quickest_type(width, width)
    small = all(max(map(abs, bounds(roll))) < 2**62 for roll in rolls)
    outcomes = np.array([x for roll in rolls for x in roll], dtype=np.int64 if small else object)
    weights = np.array([number(w) for roll in rolls for w in roll.weights.values()], dtype=kind)
    starts = list(accumulate(map(len, rolls), initial=0))
    wins = {}
    for rival, start, end in zip(dice, starts, starts[1:], strict=False):
        below = np.array([0, *accumulate(weights[start:end])], dtype=kind)
        beaten = below[np.searchsorted(outcomes[start:end], outcomes)]
        counts = np.add.reduceat(weights * beaten, starts[:-1])
        wins.update({(name, rival): int(n) for name, n in zip(dice, counts, strict=True)})
    return wins


def links_of(ring: Sequence[str]) -> list[tuple[str, str]]:
    """Each die with the next, and the last with the first."""
    return list(zip(ring, [*ring[1:], *ring[:1]], strict=True))


@budget.budgeted
def joint_coverage(tournaments: Sequence[Tournament], m: int) -> tuple[int, int]:
    """`coverage`, for a picker who may also choose among these ways of rolling one set."""
    size = len(tournaments[0].names)
    m = limits.whole_number(m, "The number of rivals", 1, size)
    masks = [
        sum(t._beaten_by[i] << (size * k) for k, t in enumerate(tournaments)) for i in range(size)
    ]
    # groups[n]: for each set of dice that still beat them all, how many groups of n rivals.
    groups: list[dict[int, int]] = [{-1: 1}, *({} for _ in range(m - 1))]
    covered = 0
    for later, mask in zip(reversed(range(size)), masks, strict=True):
        growing = range(max(0, m - 1 - later), m - 1)  # smaller groups can't be filled any more
        held = sum(map(len, groups))
        work = cost.steps(len(groups[-1]) + sum(4 * len(groups[n]) for n in growing))
        budget.charge(work, cost.table_bytes(1.5 * held, 0), "Choose fewer rivals.")
        covered += sum(count for winners, count in groups[-1].items() if winners & mask)
        for n in reversed(growing):
            larger = groups[n + 1]
            for winners, count in groups[n].items():
                if left := winners & mask:
                    larger[left] = larger.get(left, 0) + count
    return covered, comb(size, m)
