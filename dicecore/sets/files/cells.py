"""Rows of text cells, which is what both text and workbooks are read into."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from dicecore import limits
from dicecore.errors import TooLargeError
from dicecore.words import shortened

SAVE_AS = "Save it as CSV or XLSX."


class Split(Enum):
    """What ended a row's first cell, and so how sure it is that a name ends there."""

    CELL = auto()  # a workbook's cell, a tab, a bar, a quote or a space
    COMMA = auto()  # or a semicolon; a space before it may have ended the name
    COLON = auto()  # what came before is a name, even if it is a number
    BRACKET = auto()  # the same, and all that is in the brackets is faces


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the user's editor shows it
    cells: Mapping[int, str]  # by column, from 1; empty ones are absent
    split: Split = Split.CELL

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())

    @property
    def place(self) -> str:
        return f"row {self.number}"

    @property
    def quoted(self) -> str:
        return quoted(", ".join(self.texts).replace(",", ":", self.split is Split.COLON))

    @property
    def is_typed(self) -> bool:
        return self.split in (Split.COLON, Split.BRACKET)


@dataclass(frozen=True, slots=True)
class Line:
    """A row or a column that may be a die."""

    place: str  # as in "row 2"
    name: str
    cells: Mapping[int, str]  # by slot, which is the number of a column or a row
    split: Split = Split.CELL

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Row]
    other_sheets: Sequence[str] = ()
    is_download: bool = False  # just as `writing.py` wrote it, so every row is a die


def row_of(number: int, cells: Iterable[str], split: Split = Split.CELL) -> Row:
    return Row(number, {i: text for i, one in enumerate(cells, 1) if (text := one.strip())}, split)


def slots_of(lines: Sequence[Row | Line]) -> dict[int, list[str]]:
    held: dict[int, list[str]] = {}
    for line in lines:
        for slot, text in line.cells.items():
            held.setdefault(slot, []).append(text)
    return dict(sorted(held.items()))


def quoted(text: str) -> str:
    return f"“{shortened(' '.join(text.split()), 40)}”"


def check_size(count: int, what: str, most: int = limits.MAX_TABLE_LINES) -> None:
    if count > most:
        raise TooLargeError(
            f"This has more {what} than the limit of {most:,}. A set holds up to "
            f"{limits.MAX_SET_DICE} dice of {limits.MAX_SET_FACES} faces."
        )
