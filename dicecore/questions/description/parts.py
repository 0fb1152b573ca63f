"""The parts that a page yields, each with its place. They say what to show, and never how."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from dicecore.charts.shapes import Drawing
from dicecore.display.parts import Answer, Chart, Seat, Sheet, Table
from dicecore.errors import DiceError
from dicecore.questions.description.places import Place
from dicecore.questions.forms.fields import Field, Link
from dicecore.questions.forms.reader import Reading

if TYPE_CHECKING:  # the terminal needn't load rolls to answer about Risk, nor sets for a roll
    from dicecore.questions.rolls.dialect_notes import Remarks
    from dicecore.sets.named import DiceSet


@dataclass(frozen=True)
class Fields:
    fields: Sequence[Field]
    problems: Mapping[str, DiceError] = field(default_factory=dict)


def fields_of(form: Reading[object], *keys: str) -> Fields:
    """The fields for these keys, in this order, where the link calls for them."""
    found = [one for key in keys for one in form.fields.values() if one.group == key]
    return Fields(found, form.problems)


@dataclass(frozen=True)
class Plot:
    """A chart. A tap on a cell (its row and column) or an arrow (its ends) may fill fields."""

    chart: Chart
    key: str
    chosen: tuple[int, int] | None = None  # the cell to frame
    fills: Callable[[int, int], Mapping[str, object]] | None = None  # fields, by name


@dataclass(frozen=True)
class Listing:
    """A table. With a `file` name, it is in the page's Save menu."""

    table: Table
    file: str = ""
    sheet: "partial[Sheet] | Sheet | None" = None  # in full, where the table is cut or rounded
    what: str = ""  # what the Save menu calls it, if not by its title
    in_terminal: bool = False
    folded: bool = False  # for one that repeats a chart: only its title shows, until it is tapped


@dataclass(frozen=True)
class Download:
    """One more file for the Save menu."""

    what: str  # files of the same thing share a row, so this may be a chart's or a table's title
    file: str
    make: "partial[bytes]"  # called only when the file is asked for


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class PageLink:
    page: str
    label: str
    link: Link


@dataclass(frozen=True)
class Card:
    """A picture that leads to another page."""

    drawing: Drawing
    leads_to: PageLink
    game: str


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]


@dataclass(frozen=True)
class Dice:
    """The faces of a set's dice."""

    dice: "DiceSet"
    only: Sequence[str] | None = None


@dataclass(frozen=True)
class DiceFiles:
    """A set's files, for the Save menu."""

    dice: "DiceSet"


@dataclass(frozen=True)
class DiceLinks:
    """Links that take this page's set to the other pages that play with one."""

    default: str  # the set, where the link names none


@dataclass(frozen=True)
class Cubes:
    seats: Sequence[Seat]


@dataclass(frozen=True)
class Markup:
    html: str  # from display/markup.py, which escapes what users typed


@dataclass(frozen=True)
class RollRemarks:
    """How each roll was read. Each remark goes under its roll's field."""

    by_field: "Mapping[str, Remarks]"


@dataclass(frozen=True)
class Examples:
    """Rolls or programs to try in this field: these, or else the whole guide, folded."""

    field: Field
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Reserved:
    """Nothing yet. It makes its place appear now, ahead of places that are filled sooner."""


@dataclass(frozen=True)
class Extra:
    """Parts that may fail without taking the answer along. Only the page itself works them out."""

    parts: "Parts"


@dataclass(frozen=True)
class Folded:
    """An extra under a title, which costs nothing until it is opened."""

    title: str
    key: str
    parts: "Parts"
    starts_open: bool = False


Part = (
    Answer | Fields | Plot | Listing | Download | Heading | Note | PageLink | Cards
    | Dice | DiceFiles | DiceLinks | Cubes | Markup | RollRemarks | Examples
    | Reserved | Extra | Folded
)  # fmt: skip
Parts = Iterable[tuple[Place, Part]]
