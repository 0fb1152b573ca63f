"""The square of outcomes: one roll down, the other across, and coloured by who wins."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from dicecore.charts.kinds import Edge, Square, Strip
from dicecore.display.colours import colours_of
from dicecore.display.numbers import percent
from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits, faces_of
from dicecore.exact.odds import contest_ways

MOST_FACES = 20  # on each die, for a grid that can be counted
MOST_STRIPS = 120  # past this many totals, neighbours are grouped
_MOST_WAYS = 10**15  # a longer count can't be taken in
_MOST_WAYS_IN_BLOCKS = 10**4


class _Total(NamedTuple):
    """One outcome, and how it fares against the other roll."""

    value: int
    chance: float
    beats: float
    ties: float


def square(rolls: Mapping[str, Distribution], colours: Mapping[str, str] | None = None) -> Square:
    """The first of the two rolls goes down the side."""
    (first, one), (second, other) = rolls.items()
    colours = colours or colours_of(rolls)
    cut_off, total = bool(one.cut_off or other.cut_off), one.total * other.total
    tiled = not cut_off and max(one.total, other.total) <= MOST_FACES
    ways = contest_ways(one, other)
    counted = not cut_off and total < _MOST_WAYS

    def amount(part: int) -> str:
        if counted:
            return f"{part:,}"
        return percent(
            Fraction(part // total) if part in (0, total) and not cut_off else part / total
        )

    wins, ties, losses = ways
    (ahead, most), (behind, least) = sorted(
        [(first, wins), (second, losses)], key=lambda side: -side[1]
    )
    whole = f"these {total}" if tiled else f"{total:,} ways" if counted else "the square"
    title = f"{'Each' if most == least else ahead} wins {amount(most)} of {whole}"
    notes = [
        f"{behind} wins {amount(least)}." if most != least else "",
        f"Ties, in grey, take {amount(ties)}." if ties else "",
        "Each tile is one way the two can fall, and all are equally likely."
        if tiled
        else "Each total is as wide as it is likely, so area is chance.",
        "Neighbouring totals are grouped; the areas stay true."
        if max(len(one), len(other)) > MOST_STRIPS
        else "",
        "The longest explosions are cut off." if cut_off else "",
    ]
    rows, columns = _strips(one, other, tiled), _strips(other, one, tiled)
    few = counted and total <= _MOST_WAYS_IN_BLOCKS and max(len(one), len(other)) <= 8
    return Square(
        title,
        note=" ".join(filter(None, notes)),
        rows=Edge(first, colours[first], rows, amount(wins)),
        columns=Edge(second, colours[second], columns, amount(losses)),
        tiled=tiled,
        ways=total if few and not tiled else 0,
    )


def _strips(roll: Distribution, rival: Distribution, tiled: bool) -> list[Strip]:
    totals = _against(roll, rival)
    if tiled:
        by_value = {one.value: one._replace(chance=1 / roll.total) for one in totals}
        return [_joined([by_value[face]]) for face in faces_of(roll)]
    if len(totals) <= MOST_STRIPS:
        return [_joined([one]) for one in totals]
    groups: list[list[_Total]] = []
    filled = 1.0
    for one in totals:
        if filled >= 1 / MOST_STRIPS:
            groups.append([])
            filled = 0
        groups[-1].append(one)
        filled += one.chance
    return list(map(_joined, groups))


def _against(roll: Distribution, rival: Distribution) -> list[_Total]:
    for each in (roll, rival):
        budget.charge(cost.steps(6 * len(each)) + cost.additions(2 * len(each), bits(each)))
    chances = {value: float(ways / rival.total) for value, ways in rival.weights.items()}
    waiting, below, totals = list(reversed(rival)), 0.0, []
    for value, ways in roll.weights.items():
        while waiting and waiting[-1] < value:
            below += chances[waiting.pop()]
        totals.append(_Total(value, float(ways / roll.total), below, chances.get(value, 0)))
    return totals


def _joined(totals: Sequence[_Total]) -> Strip:
    """A group wins as much of its strip as its totals do on average, so no area changes."""
    size = sum(one.chance for one in totals)
    beats = sum(one.chance * one.beats for one in totals) / (size or 1)
    ties = sum(one.chance * one.ties for one in totals) / (size or 1)
    return Strip(totals[0].value, totals[-1].value, size, beats, ties)
