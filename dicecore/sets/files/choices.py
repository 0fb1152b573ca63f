"""What a user can say about a table's shape, and how the rules ask when they allow two."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from dicecore.errors import DiceError


@dataclass(frozen=True, slots=True)
class Choices:
    """The keywords of `read_dice`. What is None, or in neither list, is left to the rules."""

    dice_in: Literal["rows", "columns"] | None = None
    header: bool | None = None
    names: Literal["cells", "words", "none"] | None = None
    cells: Literal["faces", "digits", "counts"] | None = None
    leave_out: tuple[str, ...] = ()  # as in "row 1" and "column 5"
    keep: tuple[str, ...] = ()

    def with_(self, **changes: Any) -> "Choices":
        """`leave_out` and `keep` add to their list, and take from the other."""
        out, kept = tuple(changes.pop("leave_out", ())), tuple(changes.pop("keep", ()))
        return replace(
            self,
            leave_out=tuple(place for place in self.leave_out if place not in out + kept) + out,
            keep=tuple(place for place in self.keep if place not in out + kept) + kept,
            **changes,
        )


Option = tuple[str, dict[str, Any]]  # in words, and as changes to the choices


class Doubt(DiceError):
    def __init__(self, question: str, *options: Option) -> None:
        super().__init__(question)
        self.options = options


@dataclass(slots=True)
class Shape:
    """What the user chose, and what the rules have made of the rest so far."""

    choices: Choices
    by_column: bool = False
    header: int | None = None  # its row
    left_out: dict[str, str] = field(default_factory=dict)  # in words, by place

    def slot_place(self, slot: int) -> str:
        return f"{'row' if self.by_column else 'column'} {slot}"

    def leaves_out(self, place: str, words: str) -> bool:
        """Leave it out, unless the user keeps it."""
        if place not in self.choices.keep:
            self.left_out[place] = words
        return place in self.left_out

    def ask(self, places: list[str], question: str, kept_as: str, *more: Option) -> None:
        """Whether to leave these out, unless the user has said."""
        if places := [place for place in places if place not in self.choices.keep]:
            named = ", ".join(places[:4]) + ("…" if places[4:] else "")
            raise Doubt(
                f"{places[0].capitalize()}{question}",
                *more,
                (f"leave out {named}", {"leave_out": places}),
                (f"take {named} as {kept_as}", {"keep": places}),
            )
