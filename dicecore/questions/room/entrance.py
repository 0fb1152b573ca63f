"""The page's keys: a set to open a room with, or the code of one to enter."""

from dicecore.display.parts import Answer
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import Parts
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.questions.sets.set_fields import keep_the_surprise, read_set
from dicecore.rooms.codes import read_code
from dicecore.rooms.rules import check_dice
from dicecore.sets.named import FrozenDice

CODE = "code"
OPENING = Answer(
    "Play the house together: one big screen, and a phone each.",
    ["Guess the best die, pick one and roll. It takes ten minutes."],
)


def read_entry(link: Link) -> Reading[str]:
    """The room's code, which is empty until one is typed."""
    reader = Reader(link)
    typed = reader.text(CODE, "The room's code", "", hint="Five letters, from the big screen")
    with reader.checking(CODE):
        return reader.ask(read_code(typed) if typed.strip() else "")
    return reader.ask(None)


def read_dice(link: Link) -> Reading[FrozenDice]:
    reader = Reader(link)
    dice = read_set(reader, "grime")
    keep_the_surprise(reader)
    with reader.checking("set"):
        check_dice(dice)
    return reader.ask(dice)


def read(link: Link) -> Reading[None]:
    return Reading(None, {**read_entry(link).fields, **read_dice(link).fields}, {})


def parts(link: Link, work: Work) -> Parts:
    """None: a room depends on its store, not on its link, so pages/room.py draws it."""
    return ()


PAGE = Page(
    group="Games",
    name="Room",
    question="Can the room beat the house?",
    read=read,
    parts=parts,
)
