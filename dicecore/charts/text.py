"""A chart for a terminal: points as rows of bars, a heatmap as a table, and a graph as a list."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rich.bar import Bar
from rich.table import Table
from rich.text import Text

from dicecore.charts.kinds import Chart, Graph, Heatmap, Plot, Series
from dicecore.words import one_line

_MOST_ROWS, _SIDE_BY_SIDE, _LONGEST_PLAIN_BAR = 100, 3, 48
Writer = Callable[[float], str]


class _Row(NamedTuple):
    label: str
    figure: str
    size: float
    colour: str


def literal(text: object, style: str = "") -> Text:
    """Never read as Rich's markup, or as a terminal's own codes."""
    return Text(one_line(str(text)), style)


def tables(chart: Chart, write_sum: Writer, *, ascii_only: bool) -> Iterator[Table]:
    """`write_sum` gives the figure of a row that adds up several points."""
    match chart:
        case Plot():
            yield from _bars(chart, write_sum, ascii_only)
        case Heatmap():
            yield _cells(chart)
        case Graph():
            yield _arrows(chart, "->" if ascii_only else "→")
        case _:
            raise TypeError(chart)


def _table(*, expand: bool = False, show_header: bool = True) -> Table:
    return Table(
        box=None, expand=expand, show_header=show_header, pad_edge=False, padding=(0, 1, 0, 0)
    )


def _bars(chart: Plot, write_sum: Writer, ascii_only: bool) -> Iterator[Table]:
    series = {one.name: _rows(chart, one, write_sum) for one in chart.series if one.points}
    longest = max((row.size for rows in series.values() for row in rows), default=0) or 1
    alike = len({tuple(row.label for row in rows) for rows in series.values()}) == 1
    names, together = list(series), _SIDE_BY_SIDE if alike else 1
    for group in (names[first : first + together] for first in range(0, len(names), together)):
        table = _table(expand=True)
        table.add_column(justify="right", no_wrap=True)
        for name in group:
            table.add_column(justify="right", no_wrap=True)
            table.add_column(literal(name), ratio=1, no_wrap=True, overflow="crop")
        for across in zip(*(series[name] for name in group), strict=True):
            cells: list[Text | Bar] = [literal(across[0].label)]
            for row in across:
                marks = Text("#" * round(_LONGEST_PLAIN_BAR * row.size / longest / len(group)))
                cells += [
                    literal(row.figure),
                    marks if ascii_only else Bar(longest, 0, row.size, color=row.colour),
                ]
            table.add_row(*cells)
        yield table


def _rows(chart: Plot, series: Series, write_sum: Writer) -> list[_Row]:
    """Where there are too many, neighbours are added together if they can be. None is left out."""
    stride = -(-len(series.points) // _MOST_ROWS) if chart.run else 1
    rows = []
    for first in range(0, len(series.points), stride):
        some = series.points[first : first + stride]
        xs = [abs(point.x) if chart.x.mirrored else point.x for point in some]
        size = sum(point.y for point in some)
        if chart.run:
            label = " to ".join(map(str, dict.fromkeys([min(xs), max(xs) + chart.run - 1])))
        else:
            label = (chart.x.ticks or {}).get(some[0].x, str(xs[0]))
        unchanged = len(some) == 1 or (not size and len({point.figure for point in some}) == 1)
        figure = some[0].figure if unchanged else write_sum(size)
        rows.append(_Row(label, figure, size, some[0].colour or series.colour))
    return rows


def _cells(chart: Heatmap) -> Table:
    """Without room to print its numbers, it lists what each cell says."""
    if not chart.printed:
        listing = _table(show_header=False)
        for hover in (hover for row in chart.hovers for hover in row if hover):
            listing.add_row(literal(hover))
        return listing
    table = _table()
    for title in ["", *chart.columns.labels]:
        table.add_column(literal(title), justify="right")
    for r, (label, row) in enumerate(zip(chart.rows.labels, chart.printed, strict=True)):
        cells = (literal(t, "bold" if (r, c) in chart.bold else "") for c, t in enumerate(row))
        table.add_row(literal(label), *cells)
    return table


def _arrows(chart: Graph, sign: str) -> Table:
    table = _table(show_header=False)
    for arrow in chart.arrows:
        parts = arrow.start, sign, arrow.end, "(dotted)" if arrow.dotted else ""
        table.add_row(*(literal(part, "bold" if arrow.thick else "") for part in parts))
    return table
