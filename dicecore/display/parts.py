"""The pieces that a page is built from. All text in them is plain, never markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicecore.charts.kinds import Chart as Chart  # one of the parts
from dicecore.display.numbers import Chance


class Share(NamedTuple):
    """One way that a contest can end, such as "Red wins"."""

    name: str
    chance: Chance
    colour: str


@dataclass(frozen=True, slots=True)
class Answer:
    headline: str
    details: Sequence[str] = ()
    table: "Table | None" = None  # several answers, side by side
    steady: bool = False  # above a game's buttons: its box has one size, and one short detail
    shares: Sequence[Share] = ()  # every way it can end, drawn as one bar under the headline

    @property
    def overflow(self) -> Sequence[str]:
        """The details that a steady box has no room for. They go under the buttons."""
        return self.details[1:] if self.steady else ()


@dataclass(frozen=True, slots=True)
class Grid:
    """A heatmap whose cells open. For each row and each column: a field, and what to put in it."""

    chart: Chart
    rows: Sequence[tuple[str, str]]
    columns: Sequence[tuple[str, str]]
    asked: tuple[int, int] | None = None  # the cell of the question itself


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table for downloading. Its rows may be too many to hold, and are read once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[str | int]]


class Seat(NamedTuple):
    """One player's dice, as they lie on the table."""

    who: str
    caption: str
    colour: str
    faces: Sequence[int]


class Label(str):
    """A name as short as a chart needs it. Downloads give it whole."""

    whole: str

    def __new__(cls, short: str, whole: str = "") -> "Label":
        label = super().__new__(cls, short)
        label.whole = whole
        return label


def in_full(name: str) -> str:
    return name.whole if isinstance(name, Label) else name


class Fractions(str):
    """The heading of a column of exact fractions, which downloads give in two parts."""

    of: str  # where a table has several, which one this is: as in "wins"
    caveats: Sequence[str]  # what the parts' headings must say too

    def __new__(cls, title: str, of: str = "", caveats: Sequence[str] = ()) -> "Fractions":
        heading = super().__new__(cls, title)
        heading.of, heading.caveats = of, caveats
        return heading

    def part(self, name: str) -> str:
        title = f"{self.of} {name}".strip().capitalize()
        return f"{title} ({'; '.join(self.caveats)})" if self.caveats else title


class Decimals(str):
    """The heading of a column of decimal numbers."""


class WideOnly(str):
    """The heading of a column that a phone has no room for."""
