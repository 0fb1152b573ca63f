"""The designer's wishes: typed, or tapped on a grid. Both edit the same key."""

from dataclasses import dataclass

from dicecore.errors import DiceError
from dicecore.questions.forms.fields import Field, Link
from dicecore.questions.forms.reader import NothingChosen, Reader
from dicecore.sets.design.wishes import Wish, WishList, read_wishes

MOST_ON_A_GRID = 8  # dice; a phone's width holds no more cells that a thumb can hit
_KEY = "wishes"
_EXAMPLE = """Rock beats Scissors and Lizard
Paper beats Rock and Spock
Scissors beats Paper and Lizard
Lizard beats Paper and Spock
Spock beats Rock and Scissors"""


@dataclass(frozen=True, kw_only=True)
class WishGrid(Field):
    """Its value is the (winner, loser) that was tapped, or None for another die."""

    dice: tuple[str, ...]
    wishes: tuple[Wish, ...]

    @property
    def name(self) -> str:
        return f"{self.key}-grid"

    @property
    def group(self) -> str:
        return self.key

    def spelled(self, link: Link, value: Wish | None) -> list[str]:
        typed = Reader(link).get(_KEY, _EXAMPLE)
        try:
            listed = _listed(typed)
        except DiceError:  # typed since the grid was drawn, and not to be lost
            return [typed]
        return [(listed.toggled(value) if value else listed.with_another_die()).text]


def read(reader: Reader) -> tuple[Wish, ...]:
    typed = reader.text(_KEY, "Who should beat whom", _EXAMPLE, lines=6, button="Find these dice")
    with reader.checking(_KEY):
        listed = _listed(typed)
        # Taps reorder the text, and must not move the cells.
        dice = tuple(sorted(listed.dice, key=str.casefold))
        note = listed.read_back if listed.wishes else ""
        reader.add(grid := WishGrid(key=_KEY, dice=dice, wishes=listed.wishes, note=note))
        if not listed.wishes:
            reader.refuse(grid.name, NothingChosen("Tap a cell, or type a wish: A beats B"))
        return listed.wishes
    return ()


def _listed(typed: str) -> WishList:
    listed = read_wishes(typed)
    return listed if listed.dice else WishList(("A", "B", "C"), ())
