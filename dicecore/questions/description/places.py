"""Where a part goes. A place appears on the page when the first part is put in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    key: str  # unique on its page; the style sheet knows it by this
    inside: "Place | None" = None
    border: bool = False
    across: bool = False  # its parts stand side by side
    tight: bool = False


@dataclass(frozen=True)
class Row:
    """Columns side by side. A phone stacks them."""

    name: str
    widths: tuple[int, ...]
    inside: "Place | None"


@dataclass(frozen=True)
class Column:
    row: Row
    index: int


Place = Box | Column


def columns(name: str, *widths: int, inside: Place | None = None) -> list[Column]:
    return [Column(Row(name, widths, inside), index) for index in range(len(widths))]


ABOVE = Box("above")  # for a choice that must not move when the answer does
TOP = Box("answer")  # for the page's answer
HERE = Box("here")  # next on the page, at full width; in a folded part or an extra, next in that
SIDE, MAIN = columns("first", 1, 2)  # the fields, and the first chart beside them
MAIN_LEFT, MAIN_RIGHT = columns("main", 1, 1, inside=MAIN)
# Under SIDE and MAIN. On a phone, these two come after the first chart.
UNDER_SIDE, UNDER_MAIN = Box("under-side", inside=SIDE), Box("under-main", inside=MAIN)
LEFT, RIGHT = columns("second", 1, 1)
