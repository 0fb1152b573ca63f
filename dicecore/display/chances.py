"""Chances as the points of a chart."""

from collections.abc import Sequence

from dicecore.charts.kinds import Point
from dicecore.display.numbers import Chance, percent, with_fraction


def chance_point(x: int, chance: Chance, what: str) -> Point:
    """Five digits place it, and keep a chart of hundreds light."""
    hover = f"{what}: {with_fraction(chance)}"
    return Point(x, float(f"{float(chance):.5g}"), percent(chance), hover)


def chance_bars(chances: Sequence[Chance], colours: Sequence[str] = ()) -> list[Point]:
    """A handful of bars at 0, 1, 2 and so on, each with its figure printed on it."""
    return [
        Point(
            x,
            float(chance),
            percent(chance),
            with_fraction(chance),
            printed=percent(chance) if chance else "",
            colour=colours[x] if colours else "",
        )
        for x, chance in enumerate(chances)
    ]
