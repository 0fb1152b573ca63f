"""A drawing as a PNG."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, pairwise
from math import dist
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

from dicecore.charts.shapes import INK, Area, Dot, Drawing, Label, Pixel, Stroke, Tile

_FINER = 2  # Pillow's edges are jagged, so it draws larger and is then reduced
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}
_TEXT = "#1b2028"


@lru_cache(maxsize=32)
def font_of(file: Path, size: float, bold: bool) -> ImageFont.FreeTypeFont:
    """`file` is a variable font, with weight as its only axis."""
    font = ImageFont.truetype(file, size)
    font.set_variation_by_axes([700 if bold else 400])
    return font


def png(drawing: Drawing, font: Path) -> bytes:
    image = Image.new("RGB", (_FINER * drawing.width, _FINER * drawing.height), "white")
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in drawing.shapes:
        colour = _rgba(shape.colour)
        match shape:
            case Area(points):
                pen.polygon(_finer(points), colour)
            case Stroke(points, _, width, dashes):
                for piece in _dashed(points, dashes) if dashes else [points]:
                    pen.line(_finer(piece), colour, max(1, round(_FINER * width)), "curve")
            case Dot((x, y), r):
                pen.ellipse(_finer([(x - r, y - r), (x + r, y + r)]), colour)
            case Tile((x, y), width, height, radius):
                corners = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
                pen.rounded_rectangle(_finer(corners), int(_FINER * radius), colour)
            case Label(at, text, size, _, anchor, bold):
                face = font_of(font, _FINER * size, bold)
                pen.text(_finer([at])[0], " ".join(text.split()), colour, face, _ANCHORS[anchor])
    file = io.BytesIO()
    image.reduce(_FINER).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _finer(points: Sequence[Pixel]) -> list[Pixel]:
    return [(_FINER * x, _FINER * y) for x, y in points]


def _rgba(colour: str) -> tuple[int, ...]:
    if faded := re.fullmatch(r"rgba\((\d+),(\d+),(\d+),([0-9.]+)\)", colour):
        return *map(int, faded.groups()[:3]), round(255 * float(faded[4]))
    return ImageColor.getrgb(_TEXT if colour == INK else colour)


def _dashed(points: Sequence[Pixel], dashes: Sequence[float]) -> Iterator[list[Pixel]]:
    lengths = cycle(dashes)
    left, drawn = next(lengths), True
    for start, end in pairwise(points):
        while (length := dist(start, end)) > left:
            share = left / length
            stop = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
            if drawn:
                yield [start, stop]
            start, left, drawn = stop, next(lengths), not drawn
        left -= length
        if drawn:
            yield [start, end]
