"""A map of the chance to conquer, for other armies."""

from collections.abc import Sequence

from dicecore.charts.colours import DIVERGING
from dicecore.charts.kinds import (
    Heatmap,
    Line,
    Point,
    Scale,
    Side,
)
from dicecore.display.numbers import percent
from dicecore.risk.battles import armies_needed
from dicecore.risk.chain import Grid

_MOST_CELLS = 40  # along each axis


def sampled(most: int, points: int, through: int) -> range:
    """Up to so many evenly spaced army sizes, one of which is `through`."""
    stride = -(-most // points)
    return range((through - 1) % stride + 1, most + 1, stride)


def odds_map(grid: Grid, attackers: int, defenders: int, idle: int) -> Heatmap:
    """The grid leaves out the attackers that are `idle`. A star marks this battle."""
    most = len(grid) - 1
    ys = list(sampled(most, _MOST_CELLS, attackers - idle))
    xs = list(sampled(grid.shape[1] - 1, _MOST_CELLS, defenders))
    chances = grid[ys][:, xs]
    even = [Point(d, a + idle) for d in xs if (a := armies_needed(grid, d, 0.5))]
    here = [Point(defenders, attackers)]
    note = "On and above the line, the attacker conquers at least half of the time."
    if len(ys) < most or len(xs) < grid.shape[1] - 1:
        note += " Only some army sizes are drawn."
    return Heatmap(
        "The chance to conquer, for other armies",
        note=note,
        rows=_armies("Attackers", [a + idle for a in ys]),
        columns=_armies("Defenders", xs),
        upward=True,
        shades=chances.round(3).tolist(),
        scale=Scale(0, 1, DIVERGING),
        key={0.1: "10%", 0.5: "50%", 0.9: "90%"},
        hovers=[
            [f"{a + idle} against {d}: {percent(p)}" for d, p in zip(xs, row, strict=True)]
            for a, row in zip(ys, chances.tolist(), strict=True)
        ],
        lines=[
            Line("50% line", even, "#6b7280", dash="dash"),
            Line("This battle", here, "#ffffff", width=0, dots=16, starred=True),
        ],
    )


def _armies(title: str, counts: Sequence[int]) -> Side:
    step = counts[1] - counts[0] if len(counts) > 1 else 1
    return Side(title, [], [step] * len(counts), start=counts[0] - step / 2)
