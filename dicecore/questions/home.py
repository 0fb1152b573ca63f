"""The home page: one box for a roll or a matchup, and pictures that lead to the rest."""

from collections.abc import Sequence

from dicecore.charts.sketch.sketching import sketch
from dicecore.errors import DiceError
from dicecore.questions.battles import attack
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Card,
    Cards,
    Extra,
    Note,
    PageLink,
    Parts,
    Plot,
    Reserved,
    fields_of,
)
from dicecore.questions.description.places import (
    ABOVE,
    HERE,
    TOP,
    Box,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import FieldError, Reader, Reading
from dicecore.questions.gist import Gist, gist
from dicecore.questions.pages import PAGES, Question
from dicecore.questions.rolls.roll_fields import Roll
from dicecore.questions.room.picture import room_picture
from dicecore.questions.typed import question_in
from dicecore.risk.battles import Attack
from dicecore.rolls.parsing.pasted import from_link
from dicecore.sets.catalogue import dice_set
from dicecore.sets.summary import in_brief
from dicecore.sets.tournament import Tournament

_KEY = "ask"
_PICTURE = 360, 230
CHART = Box("first-chart")
_ONWARD = Box("onward", tight=True)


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


def pictures() -> Sequence[Card]:
    dice, battle = dice_set("grime"), attack.view(Attack(10, 8))
    cycle, graph = in_brief(Tournament(dice_set("efron")))  # not the games' dice
    return [
        Card(
            sketch(graph, *_PICTURE),
            PageLink("tournament", "Can every die lose to another?", {"set": ["efron"]}),
            cycle.headline,
        ),
        Card(
            sketch(battle.survivors, *_PICTURE, bare=True),
            PageLink(
                "risk_battle",
                "Should 10 armies attack 8?",
                {"attackers": ["10"], "defenders": ["8"], "rules": ["classic"]},
            ),
            battle.answer.headline,
        ),
        Card(
            room_picture(dice, *_PICTURE),
            PageLink("room", "Can a whole room beat the house?", {}),
            "Host it on the big screen. Phones join with one scan.",
        ),
    ]


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield ABOVE, fields_of(form, _KEY)
    yield CHART, Reserved()
    yield _ONWARD, Reserved()
    yield HERE, Extra(_picture_parts(work))  # these stay when the box can't be answered

    question = question_in(form.settled())
    label = f"Open it in {PAGES[question.page].name} →"
    yield _ONWARD, PageLink(question.page, label, question.link)
    found = work(view, question)
    yield TOP, found.answer
    if found.chart:
        yield CHART, Plot(found.chart, "histogram")
    yield CHART, Note(" ".join(found.remarks))


def _picture_parts(work: Work) -> Parts:
    yield HERE, Cards(work(pictures))


PAGE = Page(
    group="",
    name="Home",
    question="Which roll wins, and how often?",
    read=read,
    parts=parts,
    above_answer="text",
    chart_in_middle=True,
)
