"""What the Risk battle page shows for each of its questions. `risk_battle.py` reads its link."""

from functools import partial

from dicecore.formats.spreadsheet import csv_bytes, written
from dicecore.questions.battles import advice, attack, defend, follow, outlook, path, waves
from dicecore.questions.battles.risk_battle import REAL_DICE, Question, read
from dicecore.questions.battles.rule_fields import rule_parts
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Cubes,
    Download,
    Extra,
    Fields,
    Folded,
    Listing,
    Note,
    Parts,
    Plot,
    Reserved,
    fields_of,
)
from dicecore.questions.description.places import (
    ABOVE,
    HERE,
    LEFT,
    MAIN,
    RIGHT,
    SIDE,
    TOP,
    UNDER_SIDE,
    Box,
    columns,
)
from dicecore.questions.forms.fields import Choice, Link
from dicecore.questions.forms.reader import Reading

_TAPS, _DICE = columns("following", 1, 1)
_MOVES = Box("moves", _TAPS, tight=True)


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield ABOVE, fields_of(form, "ask")
    ask = form.fields["ask"]
    assert isinstance(ask, Choice)
    others = {"follow": _in_progress, "defend": _defence, "path": _in_turn, "waves": _in_turn}
    yield from others.get(ask.value or "", _one_attack)(form, work)
    yield HERE, Note(REAL_DICE)


def _terms(form: Reading[Question], *more: str) -> Parts:
    yield SIDE, fields_of(form, "attackers", "waves", "defenders", *more)
    yield from rule_parts(form)
    yield UNDER_SIDE, fields_of(form, "stop_at", "full_dice")


def _one_attack(form: Reading[Question], work: Work) -> Parts:
    yield from _terms(form)
    question = form.settled()
    found = work(attack.view, question.attack)
    yield TOP, found.answer
    yield MAIN, Extra(advice.if_there_is_a_choice(question.attack, work))
    yield MAIN, Plot(found.survivors, "survivors")
    yield LEFT, fields_of(form, "confidence")
    yield LEFT, Extra(_outlook(question, work))
    endings = partial(attack.endings_sheet, question.attack)
    yield (
        RIGHT,
        Listing(found.endings, question.file("endings"), endings, what="Endings", folded=True),
    )


def _outlook(question: Question, work: Work) -> Parts:
    found = work(outlook.view, question.attack, question.confidence)
    yield HERE, Listing(found.needed, question.file("armies-needed"), what="Armies needed")
    yield RIGHT, Folded("The odds for other armies", "map", [(HERE, Plot(found.chart, "odds-map"))])
    grid = partial(written, question.attack, outlook.grid_sheet, csv_bytes)
    yield HERE, Download(found.chart.title, f"{question.file('odds-map')}.csv", grid)


def _in_turn(form: Reading[Question], work: Work) -> Parts:
    yield from _terms(form, "path", "confidence")
    question = form.settled()
    if question.path:
        found = work(path.view, question.attack, question.path, question.confidence)
    else:
        found = work(waves.view, question.attack, question.waves)
    yield TOP, found.answer
    yield MAIN, Listing(found.steps, question.file(question.ask), found.sheet, what="Steps")
    if found.survivors:
        yield MAIN, Plot(found.survivors, "arrivals")


def _defence(form: Reading[Question], work: Work) -> Parts:
    yield from _terms(form, "confidence")
    question = form.settled()
    found = work(defend.view, question.attack, question.confidence)
    yield TOP, found.answer
    yield MAIN, Extra(advice.if_there_is_a_choice(found.holding, work))
    yield MAIN, Plot(found.chart, "holding")
    yield MAIN, Listing(found.needed, question.file("armies-to-hold"), what="Armies needed")


def _in_progress(form: Reading[Question], work: Work) -> Parts:
    yield _MOVES, Reserved()
    yield _TAPS, fields_of(form, "undo")
    yield from _terms(form)
    question = form.settled()
    found = work(follow.view, question)
    yield TOP, found.answer
    yield _MOVES, Fields(found.buttons)
    yield _DICE, Cubes(found.dice)
    yield _DICE, Note(" ".join(found.answer.overflow))
    if found.now:
        yield MAIN, Extra(advice.if_there_is_a_choice(found.now, work))
    if found.rounds.rows:
        yield MAIN, Plot(found.chart, "so-far")
        yield MAIN, Listing(found.rounds, question.file("rounds"), what="Rounds")


PAGE = Page(
    group="Risk",
    name="Risk battle",
    question="How will the battle go?",
    read=read,
    parts=parts,
    keeps="rules",
    above_answer="choice",
)
