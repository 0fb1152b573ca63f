"""Fields for choosing a set of dice, or giving one's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dicecore import limits
from dicecore.frozen import Frozen
from dicecore.questions.forms.fields import Changes, Choice, Field, Link, Names, only
from dicecore.questions.forms.reader import Reader
from dicecore.questions.sets.set_links import OWN, linked_set, set_link
from dicecore.questions.sets.set_notes import credit_and_surprise
from dicecore.sets.catalogue import CATALOGUE, dice_set
from dicecore.sets.generators import extended_efron, multiplayer_dice
from dicecore.sets.named import DiceSet, FrozenDice

SET_KEYS = ("set", "size", "die")
ROLLS = {"1": "Once", "2": "Twice"}
_GENERATORS = {"extended_efron": extended_efron, "multiplayer": multiplayer_dice}
_TITLES = {id: entry.title for id, entry in CATALOGUE.items()} | {
    "extended_efron": "Extended Efron, any size",
    "multiplayer": "Multiplayer, any odd size",
    OWN: "Your own dice",
}
_LABEL = "Set of dice"
_STARTER = "magic"  # one's own dice, until there are any


@dataclass(frozen=True, kw_only=True)
class SetChoice(Choice):
    dice: DiceSet

    def changes(self, link: Link, value: str) -> Changes:
        """One's own dice start as those on show."""
        return super().changes(link, value) | (set_link(self.dice) if value == OWN else {})


@dataclass(frozen=True, kw_only=True)
class OwnDice(Field):
    value: DiceSet

    def changes(self, link: Link, value: DiceSet) -> Changes:
        return {key: [] for key in self.resets} | set_link(value)


@dataclass(frozen=True, kw_only=True)
class SomeDice(Names):
    """Any number of a set's dice, each shown with its faces."""

    dice: DiceSet


def read_dice(
    reader: Reader, key: str, label: str, dice: DiceSet, default: Sequence[str]
) -> tuple[str, ...]:
    chosen = reader.names(key, label, list(dice), default)
    reader.add(SomeDice(key=key, label=label, value=chosen, options=list(dice), dice=dice))
    return chosen


def read_set(reader: Reader, default: str, *, resets: Sequence[str] = ()) -> FrozenDice:
    """`resets` are the keys that name dice of the set, and lose their meaning with it."""
    has_own = "die" in reader.link
    id = reader.choice("set", _LABEL, _TITLES, OWN if has_own else default)
    dice: DiceSet = dice_set(_STARTER)
    note = ""
    if has_own and id != OWN:
        reader.refuse(
            "set", "The link names a set and also lists its own dice. Choose a set again."
        )
    elif id in CATALOGUE:
        dice, note = dice_set(id), credit_and_surprise(id)
    elif id in _GENERATORS:
        step = 2 if id == "multiplayer" else 1
        size = reader.whole("size", "Number of dice", 7, 3, limits.MAX_SET_DICE, step=step)
        reader.make_reset("size", resets)
        with reader.checking("size"):
            dice = _GENERATORS[id](size)
        reader.remark("size", "From a construction by N. Georgescu.")
    else:
        if has_own:
            with reader.checking("die"):
                dice = linked_set(reader.link["die"])
        reader.add(OwnDice(key="die", value=dice, resets=resets))
    # Now that the dice are known, the choice is replaced by one that carries them.
    choice = SetChoice(
        key="set",
        label=_LABEL,
        value=id if id == reader.get("set", id) else None,
        options=_TITLES,
        menu=True,
        resets=(*SET_KEYS, *resets),
        note=note,
        dice=dice,
    )
    reader.add(choice)
    return Frozen(dice)


def keep_the_surprise(reader: Reader) -> None:
    """A famous set's note gives only its credit."""
    if entry := CATALOGUE.get(getattr(reader.fields["set"], "value", "")):
        reader.remark("set", f"From {entry.credit}.")


def read_roll_choice(
    reader: Reader, chooser: str, *, resets: Sequence[str] = ()
) -> tuple[int, ...]:
    """The numbers of rolls that whoever picks last may choose among."""
    ways = ROLLS | {"either": f"{chooser}'s choice"}
    way = reader.choice("rolls", "Everyone rolls", ways, "1", resets=resets)
    return (1, 2) if way == "either" else (int(way),)


def set_keys(link: Link, default: str = "") -> Changes:
    """The set in this link, and "Twice", to carry to another page."""
    kept = only(link, SET_KEYS)
    if default and "die" not in kept:
        kept = {"set": [default]} | kept
    return kept | ({"rolls": ["2"]} if Reader(link).get("rolls", "1") == "2" else {})


def is_mere_copy(dice: Sequence[str]) -> bool:
    """Whether these dice of a link are a set of the catalogue, unedited."""
    return tuple(dice) in _catalogue_links()


@cache
def _catalogue_links() -> set[tuple[str, ...]]:
    return {tuple(set_link(dice_set(id))["die"]) for id in CATALOGUE}
