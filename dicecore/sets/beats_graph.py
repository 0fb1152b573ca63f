"""The who-beats-whom graph: dice on a circle, with an arrow from each winner."""

from collections.abc import Collection, Sequence
from itertools import permutations

from dicecore.charts.kinds import Arrow, Graph
from dicecore.display.colours import colours_of
from dicecore.sets.tournament import Tournament, links_of

Win = tuple[str, str]

_MOST_WITH_ALL_ARROWS = 9
_MOST_ARROWS = 120


def beats_graph(
    tournament: Tournament,
    cycle: Sequence[str],
    *,
    seating: Sequence[str],
    turning: Collection[Win] = (),
) -> Graph:
    """The dice in `seating` come first, clockwise from the top.

    `turning` holds the arrows, either way round, that reverse between one roll and two.
    """
    names = [*seating, *(name for name in tournament.names if name not in seating)]
    colours, in_cycle = colours_of(tournament.names), links_of(cycle)
    wins, remark = _wins_worth_drawing(tournament, names, in_cycle)
    notes = [
        "Each arrow points from a winner to the die that it beats.",
        remark,
        "Dotted ones reverse between one roll and two." if turning else "",
    ]
    return Graph(
        "Who beats whom",
        note=" ".join(filter(None, notes)),
        nodes={name: colours[name] for name in names},
        arrows=[
            Arrow(a, b, thick=(a, b) in in_cycle, dotted=(a, b) in turning or (b, a) in turning)
            for a, b in wins
        ],
    )


def _wins_worth_drawing(
    tournament: Tournament, names: Sequence[str], in_cycle: list[Win]
) -> tuple[list[Win], str]:
    """As many as can be told apart, and a remark on which they are."""
    crowded = len(names) > _MOST_WITH_ALL_ARROWS
    if crowded and in_cycle:
        return in_cycle, "Only one cycle is drawn."
    wins = [(a, b) for a, b in permutations(names, 2) if tournament.beats(a, b)]
    if not crowded:
        return wins, "The thick ones form a cycle." if in_cycle else ""
    known = set(wins)
    closest = [
        (a, b) for a, b in wins if not any((a, c) in known and (c, b) in known for c in names)
    ]
    return closest[:_MOST_ARROWS], "Only the closest wins are drawn."
