"""The rolls of a question: their names, their distributions, and what to say of a cut-off."""

from collections.abc import Sequence
from fractions import Fraction

from dicecore import limits
from dicecore.display.parts import Fractions, Label
from dicecore.errors import DiceError, OverBudgetError
from dicecore.exact.distribution import Distribution
from dicecore.questions.forms.reader import FieldError
from dicecore.questions.rolls.roll_fields import TypedRoll
from dicecore.questions.rolls.value_fields import Axis
from dicecore.rolls.chosen_reading import Reading
from dicecore.rolls.recent_results import make_room, remembered
from dicecore.words import told_apart


class AboutRolls:
    """A base for questions that hold rolls."""

    __slots__ = ()
    rolls: tuple[TypedRoll, ...]
    axes: tuple[Axis, ...]

    @property
    def topic(self) -> tuple[TypedRoll, ...]:
        """Jobs on one topic go to the worker that remembers these rolls."""
        return self.rolls


def names_of(rolls: Sequence[TypedRoll]) -> list[str]:
    """A roll goes by its name if it has one."""
    return labels_for([roll.name or roll.text for roll in rolls], 28)


def labels_for(given: Sequence[str], most: int) -> list[str]:
    pairs = zip(_distinct(given, most), _distinct(given, limits.MAX_OUTPUT_NAME), strict=True)
    return [short if short == whole else Label(short, whole) for short, whole in pairs]


def _distinct(given: Sequence[str], most: int) -> list[str]:
    """Names that repeat are numbered."""
    names = told_apart([" ".join(name.split()) for name in given], most)
    if len(set(names)) == len(names) and all(names):
        return names
    return [f"{name} ({i})".lstrip() for i, name in enumerate(names, 1)]


def evaluated(rolls: Sequence[TypedRoll]) -> dict[str, Distribution]:
    return {name: reading.roll for name, reading in readings(rolls).items()}


def readings(rolls: Sequence[TypedRoll]) -> dict[str, Reading]:
    """By name. Every view of a question calls this, and the work is done for the first."""
    make_room(tuple((roll.text, roll.dialect, roll.values) for roll in rolls))
    found: dict[str, Reading] = {}
    for name, roll in zip(names_of(rolls), rolls, strict=True):
        try:
            found[name] = remembered((roll.text, roll.dialect, roll.values))
        except DiceError as error:
            if found and isinstance(error, OverBudgetError):
                error = OverBudgetError(f"{error} The rolls on a page share this limit.")
            raise FieldError(roll.field, error) from None
    return found


def fraction_title(rolls: dict[str, Distribution]) -> Fractions:
    return title_of_fractions(max(roll.cut_off for roll in rolls.values()))


def title_of_fractions(cut_off: Fraction) -> Fractions:
    if cut_off:
        return Fractions("Fraction (explosions cut off)", caveats=["explosions cut off"])
    return Fractions("Exact fraction")
