"""Charts of many rolls at once, with a point for each."""

from collections.abc import Mapping, Sequence

from dicecore.charts.heatmap import Cell, heatmap
from dicecore.charts.kinds import (
    DASHES,
    Axis,
    Bars,
    Chart,
    Line,
    Lines,
    Point,
    Series,
    Side,
    percent_axis,
)
from dicecore.display.colours import band_colours, colours_of
from dicecore.display.numbers import Chance, percent, with_fraction

Values = Mapping[int, tuple[float, str]]  # at each value of the variable: a number, and its words

_MOST_TICKS = 12

_MOST_PRINTED = 6  # bars; with more, a phone has no room for their figures


def sweep_chart(
    title: str,
    lines: Mapping[str, Values],
    variable: str,
    what: str,
    *,
    as_chances: bool,
    span: tuple[float, float] | None = None,
) -> Chart:
    """Lines, while they can be told apart, and else a heatmap with a row for each."""
    values = sorted({x for line in lines.values() for x in line})
    if len(lines) > len(DASHES):
        return _as_heatmap(title, lines, variable, values)
    colours = colours_of(lines)
    return Lines(
        title,
        series=[
            Line(
                name,
                [Point(x, y, words, f"{name}, at {x}: {words}") for x, (y, words) in line.items()],
                colours[name],
                dash=dash,
                dots=6 if len(line) <= 40 else 0,
            )
            for dash, (name, line) in zip(DASHES, lines.items(), strict=False)
        ],
        x=_along(variable, values),
        y=Axis(what, unit="percent" if as_chances else "number", span=span, from_zero=True),
    )


def stacked_chart(
    title: str, layers: Mapping[str, Mapping[int, Chance]], variable: str, named: int
) -> Bars:
    """A bar for each value, divided into its bands. Those past `named` hold other totals."""

    has_room = len(next(iter(layers.values()))) <= _MOST_PRINTED

    def part(name: str, x: int, chance: Chance) -> Point:
        printed = percent(chance) if has_room and chance >= 0.05 else ""
        return Point(x, float(chance), percent(chance), f"{name}: {with_fraction(chance)}", printed)

    return Bars(
        title,
        note="The bands are stacked in order, the lowest totals at the bottom.",
        height=400,
        series=[
            Series(name, [part(name, x, chance) for x, chance in chances.items()], colour)
            for (name, chances), colour in zip(layers.items(), band_colours(named), strict=False)
        ],
        x=_along(variable, list(next(iter(layers.values())))),
        y=percent_axis(span=(0, 1)),
        stacked=True,
        gap=0.12,
        outline=0.5,
    )


def _along(variable: str, values: Sequence[int]) -> Axis:
    few = len(values) <= _MOST_TICKS
    return Axis(variable, ticks={x: str(x) for x in values} if few else None)


def _as_heatmap(title: str, lines: Mapping[str, Values], variable: str, values: list[int]) -> Chart:
    low = min(number for line in lines.values() for number, _ in line.values())
    columns = {x: column for column, x in enumerate(values)}
    cells = {
        (row, columns[x]): Cell(number - low, words, f"{name}, at {x}: {words}")
        for row, (name, line) in enumerate(lines.items())
        for x, (number, words) in line.items()
    }
    sides = Side("", list(lines)), Side(variable, list(map(str, values)))
    return heatmap(title, cells, *sides, diverging=False, note="Darker is higher.")
