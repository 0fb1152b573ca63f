"""The shapes of what a chart shows: bars, lines, cells and arrows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import cos, hypot, sin, tau
from typing import NamedTuple

from dicecore.charts.colours import CELL_INK, GREY, blend, faded, ink_on, needs_outline
from dicecore.charts.kinds import Band, Bars, Dash, Graph, Heatmap, Line, Mark
from dicecore.charts.ring import Ring, arrow_colour
from dicecore.charts.shapes import Area, Dot, Pixel, Shape, Stroke, box, labels, width_of
from dicecore.charts.sketch.rulers import Ruler

_DASHES = {
    "solid": (),
    "dash": (4, 3),
    "dot": (1.5, 2),
    "dashdot": (4, 2, 1, 2),
    "longdash": (7, 3),
    "longdashdot": (7, 2, 1, 2),
}


class Bar(NamedTuple):
    """Its edges are in the axes' numbers."""

    sides: tuple[float, float]
    ends: tuple[float, float]
    colour: str
    printed: str


def bars_of(chart: Bars, x: Ruler) -> Iterator[Bar]:
    places = sorted({x.number(point.x) for series in chart.series for point in series.points})
    slot = min((b - a for a, b in pairwise(places)), default=1) * (1 - chart.gap)
    abreast = len(chart.series) if chart.side_by_side else 1
    tops = dict.fromkeys(places, 0.0)
    for index, series in enumerate(chart.series):
        for point in series.points:
            place = x.number(point.x)
            start = place - slot / 2 + index % abreast * slot / abreast
            base = tops[place] if chart.stacked else 0
            tops[place] = base + point.y
            colour = point.colour or series.colour
            yield Bar((start, start + slot / abreast), (base, tops[place]), colour, point.printed)


@dataclass(frozen=True)
class Pen:
    across: Ruler
    up: Ruler
    size: float  # of the type

    @property
    def zoom(self) -> float:
        return self.size / 13

    def at(self, x: float, y: float) -> Pixel:
        return self.across.at(x), self.up.at(y)

    def stroke(self, points: list[Pixel], colour: str, width: float, dash: Dash) -> Stroke:
        width *= self.zoom
        return Stroke(points, colour, width, [width * length for length in _DASHES[dash]])

    def bar(self, chart: Bars, bar: Bar) -> Iterator[Shape]:
        if bar.ends[0] == bar.ends[1] and not bar.printed:  # a PNG would show a hairline
            return
        xs, ys = (bar.ends, bar.sides) if chart.lying else (bar.sides, bar.ends)
        (left, right), (top, bottom) = map(self.across.at, xs), sorted(map(self.up.at, ys))
        yield (area := box(left, top, right, bottom, bar.colour))
        if needs_outline(bar.colour):
            yield Stroke([*area.points, area.points[0]], GREY)
        if not bar.printed or bottom - top < self.size:
            return
        middle = (top + bottom) / 2
        if width_of(bar.printed, self.size) + 8 < right - left:
            ink = ink_on(bar.colour)
            yield from labels(((left + right) / 2, middle), bar.printed, self.size, colour=ink)
        elif not chart.stacked:
            yield from labels((right + 5, middle), bar.printed, self.size, anchor="start")

    def line(self, line: Line) -> Iterator[Shape]:
        points = [self.at(self.across.number(point.x), point.y) for point in line.points]
        if line.filled and points:
            floor = [(points[end][0], self.up.at(0)) for end in (-1, 0)]
            yield Area([*points, *floor], faded(line.colour, 0.16))
        if line.width and len(points) > 1:
            yield self.stroke(points, line.colour, line.width, line.dash)
        radius = self.zoom * line.dots / 2
        for point in points if radius else ():
            if line.starred:
                yield Area(star := _star(point, 1.3 * radius), line.colour)
                yield Stroke([*star, *star[:2]], CELL_INK, self.zoom)
            else:
                yield Dot(point, radius, line.colour)

    def band(self, band: Band) -> Iterator[Shape]:
        lows = [self.at(x, low) for x, low, _ in band.spans]
        highs = [self.at(x, high) for x, _, high in band.spans]
        if not band.stroke:
            yield Area([*highs, *reversed(lows)], band.colour)
            return
        for ends in zip(lows, highs, strict=True):
            yield Stroke(ends, band.colour, self.zoom * band.stroke)

    def mark(self, mark: Mark) -> Iterator[Shape]:
        x, top = self.across.at(mark.x), self.up.end
        yield self.stroke([(x, self.up.start), (x, top)], GREY, 2, "dash")
        leftwards = x > (self.across.start + self.across.end) / 2
        at = x + (-5 if leftwards else 5), top + 0.6 * self.size
        anchor = "end" if leftwards else "start"
        yield from labels(at, mark.label, self.size, anchor=anchor, bold=True)

    def heatmap(self, chart: Heatmap) -> Iterator[Shape]:
        yield from self._cells(chart)
        for place in chart.dotted:
            yield Dot(self.at(*chart.spot(place)), self.zoom * (2 if chart.gap else 1), CELL_INK)
        side = self.zoom * chart.corner_size
        for place in chart.cornered:
            x, y = self.at(*chart.spot(place, 0.1, 0.1))
            yield Area([(x, y), (x + side, y), (x, y + side)], CELL_INK)
        if chart.framed:
            first, last = (self.at(*chart.spot(chart.framed, s, s)) for s in (0.05, 0.95))
            corners = box(*first, *last, CELL_INK).points
            yield self.stroke([*corners, *corners[:2]], CELL_INK, 3, "solid")
        for line in chart.lines:
            yield from self.line(line)

    def _cells(self, chart: Heatmap) -> Iterator[Shape]:
        (low, high, colours), gap = chart.scale, chart.gap / 2
        colour_of = cache(lambda shade: blend(colours, (shade - low) / (high - low)))
        edges = list(map(self.across.at, chart.columns.edges))
        for r, (top, bottom) in enumerate(map(sorted, pairwise(map(self.up.at, chart.rows.edges)))):
            for shade, first, beyond in _runs(chart.shades[r], joined=not (gap or chart.printed)):
                left, right = edges[first], edges[beyond]
                yield box(left + gap, top + gap, right - gap, bottom - gap, colour_of(shade))
                text = chart.printed[r][first] if chart.printed else ""
                if text and width_of(text, self.size) < right - left and self.size < bottom - top:
                    middle = (left + right) / 2, (top + bottom) / 2
                    bold = (r, first) in chart.bold
                    yield from labels(middle, text, self.size, colour=CELL_INK, bold=bold)

    def graph(self, chart: Graph, ring: Ring) -> Iterator[Shape]:
        spots = {name: self.at(*spot) for name, spot in ring.spots.items()}
        radius = self.zoom * ring.sizes.node / 2
        for arrow in sorted(chart.arrows, key=lambda arrow: arrow.thick):
            colour = arrow_colour(chart, arrow)
            width, length = ring.sizes.thick if arrow.thick else ring.sizes.thin
            shaft, head = _arrow(spots[arrow.start], spots[arrow.end], self.zoom * length, radius)
            yield Area(head, colour)
            yield self.stroke(shaft, colour, width, "dot" if arrow.dotted else "solid")
        for name, colour in chart.nodes.items():
            yield Dot(spots[name], radius + 1, GREY)
            yield Dot(spots[name], radius, colour)
            if not ring.beside:
                yield from labels(spots[name], name, self.size, colour=ink_on(colour), bold=True)
        for spot, name in ring.beside:
            yield from labels(self.at(*spot), name, self.zoom * (ring.small_type or 13))


def _runs(shades: Sequence[float | None], *, joined: bool) -> Iterator[tuple[float, int, int]]:
    """Each shade, with the edges that it lies between. Joining like cells spares shapes."""
    starts = [c for c in range(len(shades)) if not (joined and c and shades[c] == shades[c - 1])]
    for first, beyond in pairwise([*starts, len(shades)]):
        if (shade := shades[first]) is not None:
            yield shade, first, beyond


def _arrow(start: Pixel, end: Pixel, head: float, clear: float) -> tuple[list[Pixel], list[Pixel]]:
    """Its shaft, and its head, which stops `clear` of the end."""
    (x0, y0), (x1, y1) = start, end
    length = hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length

    def point(back: float, aside: float = 0) -> Pixel:
        return x1 - dx * (clear + back) - dy * aside, y1 - dy * (clear + back) + dx * aside

    return [start, point(head)], [point(0), point(head, head / 2), point(head, -head / 2)]


def _star(centre: Pixel, radius: float) -> list[Pixel]:
    x, y = centre
    rays = [(tau * i / 10, 0.4 * radius if i % 2 else radius) for i in range(10)]
    return [(x + reach * sin(angle), y - reach * cos(angle)) for angle, reach in rays]
