"""The bar bet: its rules, replayable rolls, and how long luck can hide the house's edge.

A game is a string for each visitor, with a letter for who won each roll.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from dicecore import limits
from dicecore.errors import DiceError
from dicecore.exact import budget, cost
from dicecore.exact.bigint import big
from dicecore.exact.distribution import faces_of
from dicecore.exact.odds import Odds
from dicecore.luck import rolled_face
from dicecore.sets.counters import Pick, Picker
from dicecore.sets.named import DiceSet

HOUSE, VISITOR, TIE = "h", "v", "t"
Showing = tuple[tuple[int, ...], ...]  # the faces rolled: the house's, then each visitor's


@dataclass(frozen=True, slots=True)
class Played:
    games: tuple[str, ...]
    showing: Showing  # after the last turn


def house_pick(dice: DiceSet, picks: Sequence[str], rolls: Sequence[int], held: str = "") -> Pick:
    """The best counter to the visitors' dice, or the nearest, unless a die is `held` already."""
    ranked = [pick for pick in Picker(dice, rolls).ranked(picks) if held in ("", pick.name)]
    if not ranked:
        raise DiceError("No die is left for the house. Pick fewer, or choose a larger set.")
    return ranked[0]


def second_pick(dice: DiceSet, first: str, rolls: Sequence[int], held: str = "") -> str | None:
    """A die for a second visitor that leaves the house a counter to both, if there is one."""
    if len(dice) < 3:
        return None
    free = [name for name in dice if name not in (first, held)]
    picker = Picker(dice, rolls)
    for house in picker.ranked([first]):
        if house.beats_all and held in ("", house.name):
            for name in free:
                if name != house.name and picker.tournaments[house.rolls].beats(house.name, name):
                    return name
    return free[0]


def throw(seats: Sequence[Sequence[int]], times: int, seed: str, turn: int) -> Showing:
    """One turn: each seat's die, given by its faces, is rolled so many times."""
    return tuple(
        tuple(rolled_face(faces, seed, turn, seat, time) for time in range(times))
        for seat, faces in enumerate(seats)
    )


def winner(house: Sequence[int], visitor: Sequence[int]) -> str:
    lead = sum(house) - sum(visitor)
    return HOUSE if lead > 0 else VISITOR if lead < 0 else TIE


def replay(dice: DiceSet, house: Pick, picks: Sequence[str], seed: str, turns: int) -> Played:
    """Each visitor is scored against the house separately."""
    seats = [faces_of(dice[name]) for name in (house.name, *picks)]
    budget.charge(cost.steps(25 * turns * len(seats) * house.rolls))
    games = ["" for _ in picks]
    showing: Showing = tuple(() for _ in seats)
    for turn in range(turns):
        showing = throw(seats, house.rolls, seed, turn)
        for i, faces in enumerate(showing[1:]):
            games[i] += winner(showing[0], faces)
    return Played(tuple(games), showing)


def rolls_to_lead(odds: Odds, confidence: Fraction = Fraction(95, 100)) -> int | None:
    """The fewest rolls after which wins outnumber losses with this chance; None past the limit.

    Only a level score can become a lead, and only a lead of one can be lost. The chance of
    a level score is a central trinomial coefficient, which has a three-term recurrence.
    """
    if not odds.favoured:
        return None
    total = lcm(odds.win.denominator, odds.loss.denominator)
    win, tie, loss = (int(chance * total) for chance in (odds.win, odds.tie, odds.loss))
    before, level, leading, ways = big(0), big(1), big(0), big(1)
    for rolls in range(1, limits.MAX_ROLLS_TO_LEAD + 1):
        budget.charge(cost.additions(16, ways.bit_length()))
        after = (2 * rolls - 1) * tie * level - (rolls - 1) * (tie**2 - 4 * win * loss) * before
        after //= rolls
        # Scores that become level do so from one ahead exactly as often as from one behind.
        leading = total * leading + win * level - (after - tie * level) // 2
        before, level, ways = level, after, ways * total
        if leading * confidence.denominator >= ways * confidence.numerator:
            return rolls
    return None


def win_rate_band(wins: Sequence[float], stride: int = 1) -> Iterator[tuple[int, float, float]]:
    """From the chance to win each roll: so many rolls, and the 2.5% and 97.5% points of the share
    won by then. It gives the first roll, the last, and every `stride`th."""
    budget.charge(cost.arrays(6 * len(wins), len(wins) ** 2))
    chances, fewest = np.ones(1), 0
    for played, win in enumerate(wins, 1):
        chances = np.convolve(chances, [1 - win, win])
        if played % stride == 0 or played in (1, len(wins)):
            low, high = fewest + np.searchsorted(chances.cumsum(), [0.025, 0.975])
            yield played, int(low) / played, int(high) / played
            first, last = np.flatnonzero(chances > 1e-30)[[0, -1]]  # the rest only cost time
            chances, fewest = chances[first : last + 1], fewest + first
