"""Each of many rolls against each other. Chances are floats, but who beats whom is exact."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution, bits
from dicecore.exact.odds import contest_ways

_CLOSE = 1e-9  # far more than floats lose in a sum of MAX_OUTCOMES terms
_FEWER = "Use fewer outputs, or ones with fewer totals."


class RoundRobin(NamedTuple):
    wins: NDArray[np.float64]  # the chance that the row's roll is higher than the column's
    beats: NDArray[np.bool_]  # whether it wins more often than it loses


def round_robin(rolls: Sequence[Distribution]) -> RoundRobin:
    budget.charge(sum(cost.conversions(3 * len(roll), bits(roll)) for roll in rolls), cure=_FEWER)
    places = {x: i for i, x in enumerate(sorted(set().union(*rolls)))}
    cells = len(rolls) * len(places)
    budget.charge(cost.arrays(10, 3 * cells + cells * len(rolls) / 20), 24 * cells, _FEWER)
    chances = np.zeros((len(rolls), len(places)))
    for row, roll in zip(chances, rolls, strict=True):
        row[[places[x] for x in roll]] = [ways / roll.total for ways in roll.weights.values()]
    wins = chances[:, 1:] @ np.cumsum(chances[:, :-1], axis=1).T
    lead = wins - wins.T
    beats = lead > _CLOSE

    kinds: dict[Distribution, int] = {}
    kind = [kinds.setdefault(roll, len(kinds)) for roll in rolls]
    leads = {(one, one): 0 for one in kind}
    for i, j in np.argwhere(np.triu(abs(lead) <= _CLOSE, 1)).tolist():
        if (pair := (kind[i], kind[j])) not in leads:
            budget.charge(cost.CALL, cure=_FEWER)
            won, _, lost = contest_ways(rolls[i], rolls[j])
            leads[pair] = won - lost
        beats[i, j], beats[j, i] = leads[pair] > 0, leads[pair] < 0
    return RoundRobin(wins, beats)


def in_cycles(beats: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A win is part of a cycle when some chain of wins leads back from the loser."""
    reaches = beats
    for _ in range(len(beats).bit_length()):
        budget.charge(cost.arrays(4, beats.size * (2 + len(beats) / 40)))
        steps = reaches.astype(np.float32)
        reaches = reaches | (steps @ steps > 0)
    return beats & reaches.T


def a_short_cycle(circling: NDArray[np.bool_]) -> list[int]:
    import networkx as nx

    winner, loser = np.argwhere(circling)[0].tolist()
    budget.charge(cost.steps(40 * int(circling.sum())))
    graph = nx.DiGraph(np.argwhere(circling).tolist())
    return [winner, *nx.shortest_path(graph, loser, winner)]
