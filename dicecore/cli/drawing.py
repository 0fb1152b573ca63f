"""A gist for a terminal: its answer, and its chart as bars."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from itertools import accumulate, repeat
from typing import Any, NamedTuple

from rich import box
from rich.bar import Bar
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from dicecore.charts.theme import colour_of
from dicecore.display.numbers import percent
from dicecore.display.parts import Chart, Table
from dicecore.questions.gist import Gist
from dicecore.words import one_line

_MOST_ROWS, _SIDE_BY_SIDE, _WIDEST = 100, 3, 100
Trace = Mapping[str, Any]


class _Row(NamedTuple):
    label: str
    chance: str
    size: float
    colour: str


def _text(text: object, style: str = "") -> Text:
    """Never read as Rich's markup, or as a terminal's own codes."""
    return Text(one_line(str(text)), style)


def draw(found: Gist) -> None:
    console = Console()
    console.width = min(console.width, _WIDEST)
    console.print(_text(found.answer.headline, "bold"))
    for line in (*found.answer.details, *found.remarks):
        console.print(_text(line))
    if found.table:
        console.print(_table(found.table, console.width))
    if found.chart:
        parts = list(_bars(found.chart, console.options.ascii_only))
        for part in parts:
            console.print(part)
        if sum(part.row_count for part in parts if isinstance(part, Grid)) > console.height:
            console.print(_text(found.answer.headline, "bold"))  # the first has scrolled away


def _table(table: Table, width: int) -> Grid:
    """Without the columns that don't fit, since a number that is folded reads as two."""
    rows = [[str(cell).replace("the download", "--csv") for cell in row] for row in table.rows]
    needs = accumulate(
        3 + max(map(len, column)) for column in zip(table.columns, *rows, strict=True)
    )
    shown = max(2, sum(need <= width for need in needs))
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False)
    for title in table.columns[:shown]:
        grid.add_column(_text(title))
    for row in rows:
        grid.add_row(*map(_text, row[:shown]))
    return grid


def _bars(chart: Chart, plain: bool) -> Iterator[Grid | Text]:
    traces, layout = chart.figure["data"], chart.figure["layout"]
    series = {unescape(trace["name"]): _rows(trace, layout) for trace in traces}
    series = {name: rows for name, rows in series.items() if rows}
    longest = max(row.size for rows in series.values() for row in rows) or 1
    alike = len({tuple(row.label for row in rows) for rows in series.values()}) == 1
    names, together = list(series), _SIDE_BY_SIDE if alike else 1
    yield _text(chart.title, "bold")
    for group in (names[first : first + together] for first in range(0, len(names), together)):
        grid = Grid(box=None, expand=True, pad_edge=False, padding=(0, 1, 0, 0))
        grid.add_column(justify="right", no_wrap=True)
        for name in group:
            grid.add_column(justify="right", no_wrap=True)
            grid.add_column(_text(name), ratio=1, no_wrap=True, overflow="crop")
        for across in zip(*(series[name] for name in group), strict=True):
            cells: list[Text | Bar] = [_text(across[0].label)]
            for row in across:
                marks = Text("#" * round(48 * row.size / longest / len(group)))
                cells += [
                    _text(row.chance),
                    marks if plain else Bar(longest, 0, row.size, color=row.colour),
                ]
            grid.add_row(*cells)
        yield grid
    note = re.sub(r"Each point [^.]*\.", "", chart.note)  # the rows' own labels say that
    yield _text(f"{note} Percentages are rounded.", "dim")


def _rows(trace: Trace, layout: Mapping[str, Any]) -> list[_Row]:
    """Where there are too many, neighbours are added together. None is left out."""
    told = [unescape(text).rpartition(": ")[2].split()[0] for text in trace["hovertext"]]
    if trace.get("orientation") == "h":
        names = map(unescape, layout["yaxis"]["ticktext"])
        return list(map(_Row, names, told, trace["x"], repeat(colour_of(trace))))
    totals, run = trace["x"], layout.get("meta", {}).get("run", 1)
    if "ticktext" in layout["xaxis"]:  # a battle counts its defenders leftwards
        totals = list(map(abs, totals))
    rows, stride = [], max(1, -(-len(totals) // _MOST_ROWS))
    for i in range(0, len(totals), stride):
        some, size = totals[i : i + stride], sum(trace["y"][i : i + stride])
        label = " to ".join(map(str, dict.fromkeys([min(some), max(some) + run - 1])))
        chance = told[i] if {*told[i : i + stride]} == {"0%"} or stride == 1 else percent(size)
        rows.append(_Row(label, chance, size, colour_of(trace, i)))
    return rows
