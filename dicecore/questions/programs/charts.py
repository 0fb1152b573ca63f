"""Charts of all a program's outputs: how each is spread, and who beats whom."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from dicecore.charts.colours import BLUE, DIVERGING, faded
from dicecore.charts.heatmap import Cell, heatmap
from dicecore.charts.kinds import Axis, Band, Heatmap, Line, Lines, Point, Scale, Side
from dicecore.display.numbers import amount
from dicecore.exact.distribution import Distribution
from dicecore.words import told_apart

_MOST_TICKS, _MOST_WORDED = 12, 60


def spread_chart(rolls: Mapping[str, Distribution]) -> Lines:
    means = {name: roll.mean for name, roll in rolls.items()}
    averages = [
        Point(x, float(mean), amount(mean), f"{name} averages {amount(mean)}")
        for x, (name, mean) in enumerate(means.items())
    ]
    middle_halves = [
        (x, roll.quantile(Fraction(1, 4)), roll.quantile(Fraction(3, 4)))
        for x, roll in enumerate(rolls.values())
    ]
    names = list(enumerate(told_apart(list(rolls), 14)))
    return Lines(
        "Every output",
        note="A dot is an output's average. Half of its rolls fall along the bar.",
        bands=[Band("", middle_halves, faded(BLUE, 0.4), max(1, min(8, 250 / len(rolls))))],
        series=[Line("", averages, width=0, dots=max(3, min(9, 400 / len(rolls))))],
        x=Axis(ticks=dict(names[:: -(-len(names) // _MOST_TICKS)])),
        y=Axis("Total"),
    )


def win_heatmap(
    labels: Sequence[str],
    wins: NDArray[np.float64],
    beats: NDArray[np.bool_],
    circling: NDArray[np.bool_],
) -> Heatmap:
    """For up to hundreds of rolls. Past a few dozen, cells lose their own hover text."""
    worded = len(labels) <= _MOST_WORDED
    cells = {
        (i, j): Cell(
            round(float(wins[i, j] - wins[j, i]), 6),
            _rounded(wins[i, j], 0),
            f"{labels[i]} beats {labels[j]}: {_rounded(wins[i, j], 2)}",
            bold=bool(beats[i, j]),
        )
        for i, j in permutations(range(len(labels) if worded else 0), 2)
    }
    note = "Rounded. Blue where the row wins more often than it loses, orange where less."
    if circling.any():
        note += " A corner mark is a win that is part of a cycle."
    chart = heatmap(
        "The chance that the row beats the column",
        cells,
        Side("This output…", labels),
        Side("…beats this one", labels),
        diverging=True,
        note=note,
        invitation="Choose a cell to open it.",
    )
    chart = replace(chart, dotted=(), cornered=[(i, j) for i, j in np.argwhere(circling).tolist()])
    if worded:
        return chart
    leads = np.round(100 * (wins - wins.T)).astype(int).tolist()
    for i, row in enumerate(leads):
        row[i] = None
    return replace(
        chart,
        shades=leads,
        scale=Scale(-115, 115, DIVERGING),
        hovers=(),
        around_shade=("Row wins ", " points more often than it loses"),
    )


def _rounded(chance: float, places: int) -> str:
    return f"{min(max(chance, 0), 1):.{places}%}"
