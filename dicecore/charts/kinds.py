"""The kinds of chart: bars, lines, a heatmap, a graph and a square of outcomes.

A chart says what to draw, in numbers and plain text. How it is drawn is up to each adapter.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from dicecore.charts.colours import BLUE
from dicecore.words import told_apart

Dash = Literal["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]
Place = tuple[int, int]  # a row and a column

# Lines differ in more than colour.
DASHES: tuple[Dash, ...] = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


@dataclass(frozen=True)
class Chart:
    title: str
    _: KW_ONLY
    note: str = ""  # holds wherever the chart is shown
    point_note: str = ""  # what a point stands for; rows of text say that themselves
    invitation: str = ""  # what a visitor can do with it, on a page
    height: int = 340  # in pixels

    @property
    def picture_note(self) -> str:
        return " ".join(filter(None, [self.note, self.point_note]))

    @property
    def page_note(self) -> str:
        return " ".join(filter(None, [self.picture_note, self.invitation]))


@dataclass(frozen=True, slots=True)
class Axis:
    title: str = ""
    _: KW_ONLY
    unit: Literal["number", "whole", "percent"] = "number"
    span: tuple[float, float] | None = None  # else wide enough for what is drawn
    from_zero: bool = False
    ticks: Mapping[float, str] | None = None  # else round numbers
    only: Sequence[float] = ()  # these values stand evenly spaced, and others are left off
    mirrored: bool = False  # it counts up on both sides of zero


def percent_axis(title: str = "Chance", span: tuple[float, float] | None = None) -> Axis:
    return Axis(title, unit="percent", span=span, from_zero=True)


def named_axis(title: str, names: Sequence[str], letters: int = 12) -> Axis:
    """The names stand at 0, 1, 2 and so on."""
    return Axis(title, ticks=dict(enumerate(told_apart(names, letters))))


class Point(NamedTuple):
    x: float
    y: float
    figure: str = ""  # y, as it is written out
    hover: str = ""
    printed: str = ""  # on its bar
    colour: str = ""  # of its bar, if that is not the series'


class Mark(NamedTuple):
    """An upright line with a label. On an axis with `only`, x counts places."""

    x: float
    label: str


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    points: Sequence[Point]
    colour: str = BLUE


@dataclass(frozen=True, slots=True, kw_only=True)
class Line(Series):
    width: float = 2.5  # 0 leaves only the dots
    dash: Dash = "solid"
    dots: float = 0  # their size
    starred: bool = False  # stars in place of dots
    filled: bool = False  # down to zero


@dataclass(frozen=True, slots=True)
class Band:
    name: str
    spans: Sequence[tuple[float, float, float]]  # x, and the lowest and highest y
    colour: str
    stroke: float = 0  # with a width, each span is a stroke of its own; else they are joined


@dataclass(frozen=True, kw_only=True)
class Plot(Chart):
    """What bars and lines share: points between two axes."""

    series: Sequence[Series]
    x: Axis
    y: Axis
    mark: Mark | None = None
    run: int = 0  # where neighbours may be added up: how many values of x each point holds


@dataclass(frozen=True, kw_only=True)
class Bars(Plot):
    lying: bool = False  # x runs down the page, and y across
    stacked: bool = False  # else series that share an x stand side by side
    gap: float = 0.2  # the share of each place that is left empty
    outline: float = 0
    printed_beyond: bool = False  # figures stand past their bars' ends

    @property
    def side_by_side(self) -> bool:
        places = [point.x for series in self.series for point in series.points]
        return not self.stacked and len(set(places)) < len(places)


@dataclass(frozen=True, kw_only=True)
class Lines(Plot):
    series: Sequence[Line]
    bands: Sequence[Band] = ()


@dataclass(frozen=True, slots=True)
class Side:
    """A heatmap's rows, or its columns. Without labels, it is an axis of numbers."""

    title: str
    labels: Sequence[str]
    sizes: Sequence[float] = ()  # each one's own width; else they are all 1
    start: float = -0.5

    @property
    def edges(self) -> list[float]:
        return list(accumulate(self.sizes or [1] * len(self.labels), initial=self.start))

    def axis(self, most_labels: int) -> Axis:
        edges, ticks = self.edges, None
        if self.labels:
            middles = [(a + b) / 2 for a, b in pairwise(edges)]
            labelled = list(zip(middles, told_apart(self.labels, 10), strict=True))
            ticks = dict(labelled[:: -(-len(labelled) // most_labels)])
        return Axis(self.title, span=(edges[0], edges[-1]), ticks=ticks)


class Scale(NamedTuple):
    """Evenly spaced colours, from the lowest shade to the highest."""

    low: float
    high: float
    colours: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Heatmap(Chart):
    """A grid of shaded cells. Its tables are listed row by row."""

    rows: Side
    columns: Side
    shades: Sequence[Sequence[float | None]]  # None leaves a cell blank
    scale: Scale
    printed: Sequence[Sequence[str]] = ()
    hovers: Sequence[Sequence[str]] = ()
    around_shade: tuple[str, str] = ("", "")  # without `hovers`: the words before and after it
    bold: Collection[Place] = ()
    dotted: Sequence[Place] = ()
    cornered: Sequence[Place] = ()
    framed: Place | None = None
    key: Mapping[float, str] = field(default_factory=dict)  # shades to explain beside it
    upward: bool = False  # the first row is at the bottom
    lines: Sequence[Line] = ()  # drawn over it

    @property
    def gap(self) -> int:
        """Between cells, in pixels."""
        return 2 if 0 < max(len(self.rows.labels), len(self.columns.labels)) <= 25 else 0

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.columns.axis(20), self.rows.axis(30)

    @property
    def corner_size(self) -> float:
        return max(2, min(8, 200 / len(self.shades)))

    def spot(self, place: Place, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
        """The x and y at these shares of the way through a cell."""
        return _within(self.columns, place[1], across), _within(self.rows, place[0], down)


def _within(side: Side, index: int, share: float) -> float:
    if not side.sizes:
        return side.start + index + share
    return side.start + sum(side.sizes[:index]) + share * side.sizes[index]


class Arrow(NamedTuple):
    start: str
    end: str
    thick: bool = False
    dotted: bool = False


@dataclass(frozen=True, kw_only=True)
class Graph(Chart):
    nodes: Mapping[str, str]  # each one's colour, clockwise from the top
    arrows: Sequence[Arrow]
    height: int = 360


class Strip(NamedTuple):
    """A square's row or column: one number, or a run of them. The rest are shares of 1."""

    low: int
    high: int
    size: float  # of the square's side
    beats: float  # of the strip's length
    ties: float


class Edge(NamedTuple):
    """One of a square's two rivals."""

    name: str
    colour: str
    strips: Sequence[Strip]  # in rising order
    won: str  # its area, as it is written out


@dataclass(frozen=True, kw_only=True)
class Square(Chart):
    """Every row against every column, in the colour of whichever is higher."""

    rows: Edge
    columns: Edge
    tiled: bool = False  # its cells are all alike, and can be counted
    ways: int = 0  # what the whole stands for, if each cell is to show its part of that
    height: int = 460
