"""The shapes of a square of outcomes.

Every word stands on a colour of its own, so one picture suits a light page and a dark one.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from dicecore.charts.colours import GREY, TIE, blend, faded, ink_on, needs_outline
from dicecore.charts.kinds import Edge, Square, Strip
from dicecore.charts.shapes import PIPS, Area, Dot, Label, Pixel, Shape, Stroke, Tile, width_of
from dicecore.words import shortened

_SMALLEST_TYPE = 9


class _Span(NamedTuple):
    """A strip, with its two edges in pixels."""

    strip: Strip
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def square(chart: Square, width: float, height: float, size: float, bare: bool) -> Iterator[Shape]:
    names = 0 if bare else 2 * size  # above the square, and again below it
    room = min(width, height - 2 * names)
    most = max(len(chart.rows.strips), len(chart.columns.strips), 6)
    head = 0 if bare else 0.85 * room / (most + 1) if chart.tiled else 2 * size
    gap = 0 if bare else 0.025 * room
    side = room - head - gap
    corner = (width - room) / 2, (height - room) / 2
    left, top = corner[0] + head + gap, corner[1] + head + gap
    rows, columns = _spans(chart.rows, top, side), _spans(chart.columns, left, side)
    if chart.tiled:
        yield from _tiles(chart, rows, columns, size)
    else:
        yield from _regions(chart, rows, left, side)
        yield from _rules(rows, columns)
        if chart.ways:
            yield from _ways(chart, rows, columns, size)
        elif not bare:
            yield from _winnings(chart, rows, left, side, size)
    if bare:
        return
    pips = all(0 <= span.strip.low <= 9 for span in (*rows, *columns))
    for edge, spans, across in ((chart.rows, rows, False), (chart.columns, columns, True)):
        for span in spans:
            at = (
                (span.middle, corner[1] + head / 2)
                if across
                else (corner[0] + head / 2, span.middle)
            )
            if chart.tiled:
                yield from _die(at, head, span.strip.low, edge.colour, pips)
            else:
                extent = (span.length - 1, head) if across else (head, span.length - 1)
                yield from _heading(at, extent, span.strip, edge.colour, size)
    letters = max(4, int(side / width_of("n", size)) - 12)
    above, below = corner[1] - 0.55 * names, top + side + 0.55 * names
    across_name, down_name = (shortened(edge.name, letters) for edge in (chart.columns, chart.rows))
    yield from _tag((left, above), f"{across_name} rolls →", chart.columns.colour, size)
    yield from _tag((corner[0], below), f"↑ {down_name} rolls", chart.rows.colour, size)


def _spans(edge: Edge, start: float, length: float) -> list[_Span]:
    edges = accumulate((length * strip.size for strip in edge.strips), initial=start)
    return [_Span(strip, *ends) for strip, ends in zip(edge.strips, pairwise(edges), strict=True)]


def _pale(edge: Edge) -> str:
    """A side's wins are a little paler than its dice, so that the two are told apart."""
    return blend([edge.colour, "#ffffff"], 0.2)


def _result(chart: Square, row: Strip, column: Strip) -> tuple[str, str]:
    """The colour and the sign of one total against another."""
    if row.low == column.low:
        return TIE, "="
    return (_pale(chart.rows), ">") if row.low > column.low else (_pale(chart.columns), "<")


def _tile(at: Pixel, width: float, height: float, radius: float, colour: str) -> Iterator[Shape]:
    if needs_outline(colour):
        yield Tile(at, width + 1.5, height + 1.5, radius, GREY)
    yield Tile(at, width, height, radius, colour)


def _fitted(at: Pixel, text: str, room: Pixel, size: float, on: str) -> Iterator[Shape]:
    """In smaller type where it must be, and left out where that couldn't be read."""
    size = min(size, 0.88 * room[0] / width_of(text, 1), 0.9 * room[1])
    if size >= _SMALLEST_TYPE:
        yield Label(at, text, size, ink_on(on))


def _tiles(
    chart: Square, rows: Sequence[_Span], columns: Sequence[_Span], size: float
) -> Iterator[Shape]:
    least = min(rows[0].length, columns[0].length)
    gap = min(0.09 * least, size / 3)
    width, height = columns[0].length - gap, rows[0].length - gap
    longest = sum(max(len(str(span.strip.low)) for span in spans) for spans in (rows, columns))
    size = min(size, 0.88 * width / width_of("0" * (longest + 2), 1))
    for row in rows:
        for column in columns:
            at = column.middle, row.middle
            colour, sign = _result(chart, row.strip, column.strip)
            yield from _tile(at, width, height, 1.5 * gap, colour)
            if _SMALLEST_TYPE <= size < height:
                yield Label(at, f"{row.strip.low} {sign} {column.strip.low}", size, ink_on(colour))


def _regions(chart: Square, rows: Sequence[_Span], left: float, side: float) -> Iterator[Shape]:
    """Three staircases: the wins, the ties and the losses."""

    def stairs(shares: Sequence[float]) -> list[Pixel]:
        steps = zip(rows, shares, strict=True)
        return [(left + side * share, y) for row, share in steps for y in (row.start, row.end)]

    won = [row.strip.beats for row in rows]
    level = [row.strip.beats + row.strip.ties for row in rows]
    borders = pairwise([[0.0] * len(rows), won, level, [1.0] * len(rows)])
    colours = _pale(chart.rows), TIE, _pale(chart.columns)
    for (near, far), colour in zip(borders, colours, strict=True):
        if any(side * (b - a) > 0.01 for a, b in zip(near, far, strict=True)):
            yield Area([*stairs(near), *reversed(stairs(far))], colour)
    if any(map(needs_outline, colours)):
        top, bottom, right = rows[0].start, rows[-1].end, left + side
        yield Stroke(
            [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], GREY
        )


def _rules(rows: Sequence[_Span], columns: Sequence[_Span]) -> Iterator[Shape]:
    """Lines between the strips, where they are far enough apart to leave the colours clear."""
    if any(span.strip.low != span.strip.high for span in (*rows, *columns)):
        return  # the edges of groups mean nothing
    colour = faded("#ffffff", 0.4)
    for row, following in pairwise(rows):
        if min(row.length, following.length) > 4:
            yield Stroke([(columns[0].start, row.end), (columns[-1].end, row.end)], colour)
    for column, following in pairwise(columns):
        if min(column.length, following.length) > 4:
            yield Stroke([(column.end, rows[0].start), (column.end, rows[-1].end)], colour)


def _ways(
    chart: Square, rows: Sequence[_Span], columns: Sequence[_Span], size: float
) -> Iterator[Shape]:
    for row in rows:
        for column in columns:
            ways = round(chart.ways * row.strip.size * column.strip.size)
            colour, _ = _result(chart, row.strip, column.strip)
            at, room = (column.middle, row.middle), (column.length, row.length)
            yield from _fitted(at, f"{ways:,}", room, size, colour)


def _winnings(
    chart: Square, rows: Sequence[_Span], left: float, side: float, size: float
) -> Iterator[Shape]:
    """Each side's name and amount, in its own corner, if its region has room for them."""
    height, inset = 3.2 * size, 0.05 * side
    low, high = rows[-1].end - inset - height, rows[0].start + inset + height
    won = next(row.strip.beats for row in rows if row.end >= low)
    lost = next(1 - row.strip.beats - row.strip.ties for row in rows if row.end >= high)
    for edge, share in ((chart.rows, won), (chart.columns, lost)):
        words = f"{shortened(edge.name, 14)} wins"
        width = max(width_of(words, size), width_of(edge.won, 1.1 * size)) + 1.4 * size
        if inset + width > share * side:
            continue
        x, y = left + inset + width / 2, low + height / 2
        if edge is chart.columns:
            x, y = left + side - inset - width / 2, high - height / 2
        ink = ink_on(edge.colour)
        yield from _tile((x, y), width, height, 0.6 * size, edge.colour)
        yield Label((x, y - 0.65 * size), words, size, ink)
        yield Label((x, y + 0.65 * size), edge.won, 1.1 * size, ink, bold=True)


def _die(at: Pixel, side: float, face: int, colour: str, pips: bool) -> Iterator[Shape]:
    (x, y), ink, lip = at, ink_on(colour), 0.07 * side
    yield from _tile(at, side, side, 0.22 * side, blend([colour, "#000000"], 0.25))
    y -= lip / 2
    yield Tile((x, y), side, side - lip, 0.22 * side, colour)
    if not pips or face == 0:  # a blank face looks broken
        size = min(0.6 * side, 0.8 * side / width_of(str(face), 1))
        yield Label((x, y), str(face), size, ink, bold=True)
        return
    for row, column in (divmod(int(place), 3) for place in PIPS[face]):
        yield Dot((x + 0.25 * side * (column - 1), y + 0.25 * side * (row - 1)), 0.085 * side, ink)


def _heading(at: Pixel, extent: Pixel, strip: Strip, colour: str, size: float) -> Iterator[Shape]:
    if min(extent) <= 0:
        return
    yield from _tile(at, *extent, min(4, min(extent) / 2), colour)
    text = str(strip.low) if strip.low == strip.high else f"{strip.low} to {strip.high}"
    yield from _fitted(at, text, extent, size, colour)


def _tag(start: Pixel, text: str, colour: str, size: float) -> Iterator[Shape]:
    width = width_of(text, size) + 1.4 * size
    at = start[0] + width / 2, start[1]
    yield from _tile(at, width, 1.5 * size, 0.75 * size, colour)
    yield Label(at, text, size, ink_on(colour), bold=True)
