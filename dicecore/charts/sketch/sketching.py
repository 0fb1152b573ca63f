"""Lay a chart out: its legend, its axes, and its marks between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicecore.charts.colours import GREY, blend, faded
from dicecore.charts.kinds import Axis, Bars, Chart, Graph, Heatmap, Lines, Square
from dicecore.charts.ring import ring_of
from dicecore.charts.shapes import Drawing, Shape, Stroke, box, labels, width_of
from dicecore.charts.sketch.marks import Pen, bars_of
from dicecore.charts.sketch.rulers import Ruler
from dicecore.charts.sketch.squares import square

Legend = Sequence[tuple[str, str]]  # names and their colours


@dataclass(frozen=True, slots=True)
class _Paper:
    width: int
    height: int
    size: float
    bare: bool

    def frame(self, across: Ruler, up: Ruler, legend: Legend, *, grid: bool) -> list[Shape]:
        """The legend and the axes. The rulers are left on the room between them."""
        across.start, across.end, up.start, up.end = 0, self.width, self.height, 0
        if self.bare:
            return []
        named = [(name, colour) for name, colour in legend if name]
        shapes, up.end = _legend(named if len(named) > 1 else [], self.width, self.size)
        return [*shapes, *_axes(across, up, self.size, grid)]


def sketch(chart: Chart, width: int, height: int, size: float = 14, bare: bool = False) -> Drawing:
    """`size` is the type's. A `bare` chart has no axes or legend."""
    paper = _Paper(width, height, size, bare)
    match chart:
        case Bars():
            shapes = _bars(chart, paper)
        case Lines():
            shapes = _lines(chart, paper)
        case Heatmap():
            shapes = _heatmap(chart, paper)
        case Graph():
            shapes = _graph(chart, paper)
        case Square():
            shapes = square(chart, width, height, size, bare)
        case _:
            raise TypeError(chart)
    return Drawing(chart.title, width, height, list(shapes))


def _bars(chart: Bars, paper: _Paper) -> Iterator[Shape]:
    x, y = Ruler(chart.x, backwards=chart.lying), Ruler(chart.y)
    bars = list(bars_of(chart, x))
    x.hold(side for bar in bars for side in bar.sides)
    y.hold(end for bar in bars for end in bar.ends)
    pen = Pen(y, x, paper.size) if chart.lying else Pen(x, y, paper.size)
    legend = [(series.name, series.colour) for series in chart.series if series.points]
    yield from paper.frame(pen.across, pen.up, legend, grid=not chart.lying)
    for bar in bars:
        yield from pen.bar(chart, bar)
    if chart.mark:
        yield from pen.mark(chart.mark)


def _lines(chart: Lines, paper: _Paper) -> Iterator[Shape]:
    x, y = Ruler(chart.x), Ruler(chart.y)
    points = [(x.number(point.x), point.y) for line in chart.series for point in line.points]
    points += [(at, end) for band in chart.bands for at, *ends in band.spans for end in ends]
    x.hold(point[0] for point in points)
    y.hold(point[1] for point in points)
    legend = [(band.name, band.colour) for band in chart.bands]
    legend += [(line.name, line.colour) for line in chart.series]
    yield from paper.frame(x, y, legend, grid=True)
    pen = Pen(x, y, paper.size)
    for band in chart.bands:
        yield from pen.band(band)
    for line in chart.series:
        yield from pen.line(line)
    if chart.mark:
        yield from pen.mark(chart.mark)


def _heatmap(chart: Heatmap, paper: _Paper) -> Iterator[Shape]:
    (columns, rows), (low, high, colours) = chart.axes, chart.scale
    across, up = Ruler(columns), Ruler(rows, backwards=not chart.upward)
    legend = [(name, blend(colours, (at - low) / (high - low))) for at, name in chart.key.items()]
    legend += [(line.name, line.colour) for line in chart.lines if line.width]
    yield from paper.frame(across, up, legend, grid=False)
    yield from Pen(across, up, paper.size).heatmap(chart)


def _graph(chart: Graph, paper: _Paper) -> Iterator[Shape]:
    ring, side = ring_of(chart), min(paper.width, paper.height)
    across, up = (Ruler(Axis(span=(-ring.reach, ring.reach))) for _ in range(2))
    across.start, across.end = (paper.width - side) / 2, (paper.width + side) / 2
    up.start, up.end = (paper.height + side) / 2, (paper.height - side) / 2
    return Pen(across, up, min(paper.size, side / 24)).graph(chart, ring)  # nodes grow with type


def _legend(legend: Legend, width: int, size: float) -> tuple[list[Shape], float]:
    """And where it ends."""
    shapes: list[Shape] = []
    left, top = 0.0, 0.0
    for name, colour in legend:
        wide = width_of(name, size) + 2.2 * size
        if left and left + wide > width:
            left, top = 0, top + 1.4 * size
        shapes.append(box(left, top + 0.3 * size, left + size, top + size, colour))
        shapes += labels((left + 1.3 * size, top + 0.65 * size), name, size, anchor="start")
        left += wide
    return shapes, top + 1.5 * size if legend else 0


def _axes(x: Ruler, y: Ruler, size: float, grid: bool) -> Iterator[Shape]:
    """Each is shortened to leave room for its words. The upright one's title goes above it."""
    yield from labels((0, y.end + 0.7 * size), y.axis.title, size, anchor="start")
    foot = y.start
    y.start -= size * (2.9 if x.axis.title else 1.6)
    y.end += size * (2 if y.axis.title else 0.6)
    ticks = y.ticks(int((y.start - y.end) / size / (1.2 if y.axis.ticks else 2)))
    x.start = max((width_of(text, size) for _, text in ticks), default=0) + 0.9 * size
    x.end -= 1.2 * size
    for number, text in ticks:
        yield from labels((x.start - 0.4 * size, y.at(number)), text, size, anchor="end")
        if grid:
            yield Stroke([(end, y.at(number)) for end in (x.start, x.end)], faded(GREY, 0.3))
    widest = max((width_of(text, size) for _, text in x.ticks(30)), default=0)
    for number, text in x.ticks(int((x.end - x.start) / (widest + 0.8 * size))):
        yield from labels((x.at(number), y.start + 0.9 * size), text, size)
    yield from labels(((x.start + x.end) / 2, foot - 0.7 * size), x.axis.title, size)
