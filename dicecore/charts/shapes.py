"""A picture as plain shapes, measured in pixels from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

Pixel = tuple[float, float]
INK = "currentColor"  # whatever the text round the picture has
# Which of nine places hold a pip, for 0 to 9.
PIPS = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]
_LETTER = 0.54  # of the type's size, on average


@dataclass(frozen=True, slots=True)
class Area:
    points: Sequence[Pixel]
    colour: str


@dataclass(frozen=True, slots=True)
class Stroke:
    points: Sequence[Pixel]
    colour: str
    width: float = 1
    dashes: Sequence[float] = ()  # lengths, drawn and left out by turns


@dataclass(frozen=True, slots=True)
class Dot:
    centre: Pixel
    radius: float
    colour: str


@dataclass(frozen=True, slots=True)
class Tile:
    centre: Pixel
    width: float
    height: float
    radius: float  # of its corners
    colour: str


@dataclass(frozen=True, slots=True)
class Label:
    at: Pixel  # halfway up the letters
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


Shape = Area | Stroke | Dot | Tile | Label


@dataclass(frozen=True, slots=True)
class Drawing:
    title: str
    width: int
    height: int
    shapes: Sequence[Shape]


def box(left: float, top: float, right: float, bottom: float, colour: str) -> Area:
    return Area([(left, top), (right, top), (right, bottom), (left, bottom)], colour)


def moved(shape: Shape, right: float, down: float) -> Shape:
    match shape:
        case Area(points) | Stroke(points):
            return replace(shape, points=[(x + right, y + down) for x, y in points])
        case Dot((x, y)) | Tile((x, y)):
            return replace(shape, centre=(x + right, y + down))
        case Label((x, y)):
            return replace(shape, at=(x + right, y + down))


def longest_line(text: str) -> int:
    return max(map(len, text.split("\n")))


def width_of(text: str, size: float) -> float:
    return _LETTER * size * longest_line(text)


def labels(at: Pixel, text: str, size: float, **looks: Any) -> list[Label]:
    """One for each line of the text."""
    lines, (x, y) = text.split("\n"), at
    top = y - 0.55 * size * (len(lines) - 1)
    return [
        Label((x, top + 1.1 * size * i), line, size, **looks)
        for i, line in enumerate(lines)
        if line
    ]
