"""The home page: one box for a roll or a matchup, and pictures that lead to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicecore.charts.room import room_picture
from dicecore.charts.sketch.sketching import sketch
from dicecore.display.drawing import Drawing
from dicecore.errors import DiceError
from dicecore.questions.battles import attack
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import FieldError, Reader, Reading
from dicecore.questions.gist import Gist, gist
from dicecore.questions.pages import PAGES, Question
from dicecore.questions.rolls.roll_fields import Roll
from dicecore.questions.sets import tournament
from dicecore.risk.battles import Attack
from dicecore.rolls.parsing.pasted import from_link
from dicecore.sets.catalogue import dice_set
from dicecore.sets.tournament import Tournament

_KEY = "ask"
_PICTURE = 360, 230


@dataclass(frozen=True, slots=True)
class Picture:
    drawing: Drawing
    question: str
    answer: str
    leads_to: Question


def read(link: Link) -> Reading[str]:
    reader = Reader(link)
    text = from_link(reader.get(_KEY, "9d4 vs 6d6"))
    reader.add(Roll(key=_KEY, label="Type a roll, or two with “vs” between them", value=text))
    return reader.ask(text)


def view(question: Question) -> Gist:
    try:
        return gist(question.page, question.link)
    except FieldError as error:
        reason, page = getattr(error.cause, "reason", error), PAGES[question.page].name
        raise DiceError(f"{reason} For more help, open it in {page}.") from None


def pictures() -> Sequence[Picture]:
    dice, battle = dice_set("grime"), attack.view(Attack(10, 8))
    cycle, graph = tournament.in_brief(Tournament(dice_set("efron")))  # not the games' dice
    return [
        Picture(
            sketch(graph, *_PICTURE),
            "Can every die lose to another?",
            cycle.headline,
            Question("tournament", {"set": ["efron"]}),
        ),
        Picture(
            sketch(battle.survivors, *_PICTURE, bare=True),
            "Should 10 armies attack 8?",
            battle.answer.headline,
            Question(
                "risk_battle", {"attackers": ["10"], "defenders": ["8"], "rules": ["classic"]}
            ),
        ),
        Picture(
            room_picture(dice, *_PICTURE),
            "Can a whole room beat the house?",
            "Host it on the big screen. Phones join with one scan.",
            Question("room", {}),
        ),
    ]
