"""What the Play page shows. `play.py` reads its link and works its views out."""

from dicecore.display.parts import Answer
from dicecore.formats import markup
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Dice,
    DiceFiles,
    DiceLinks,
    Extra,
    Fields,
    Folded,
    Listing,
    Markup,
    Note,
    Parts,
    Plot,
    Reserved,
    fields_of,
)
from dicecore.questions.description.places import HERE, MAIN, SIDE, TOP, Box, columns
from dicecore.questions.forms.fields import Link
from dicecore.questions.sets import play
from dicecore.questions.sets.set_fields import SET_KEYS

_FIRST_PICK = Box("first-pick")
_SET, _SETTINGS = columns("settings", 1, 1, inside=Box("settings", border=True))


def parts(link: Link, work: Work) -> Parts:
    form = play.read(link)
    yield _FIRST_PICK, Reserved()
    yield SIDE, Reserved()
    yield _SET, fields_of(form, *SET_KEYS)
    yield _SETTINGS, fields_of(form, "rolls", "game", "house", "seed")
    table = _FIRST_PICK if "pick" in form.fields else SIDE
    thrown, players = Box("thrown", table), Box("players", table, across=True, tight=True)
    yield thrown, Reserved()
    yield table, fields_of(form, "played", "tally", "pick")
    yield players, fields_of(form, "players")
    question = form.settled()

    found, dice, turns = work(play.view, question), question.bet.dice, question.game.turns
    yield TOP, found.answer
    yield players, Extra(_seating(question.bet, work))
    if found.thrown:
        yield thrown, Markup(markup.thrown_html(dice, found.thrown, turns))
    yield _SET, DiceFiles(dice)
    if not question.is_revealed:
        yield MAIN, Note(" ".join(found.answer.overflow))
        if found.hands:
            yield MAIN, Markup(markup.hands_html(dice, found.hands, choosing=not turns))
        return

    yield _SETTINGS, DiceLinks(play.EXAMPLE)
    opening, *odds = found.answer.overflow
    yield MAIN, Answer(opening, odds, shares=found.shares)
    squares = work(play.squares, question.bet)
    for seat, (square, race) in enumerate(zip(squares, found.races, strict=True)):
        left, right = columns(f"seat-{seat}", 1, 1, inside=MAIN)
        yield left, Plot(square, f"square-{seat + 1}")
        yield right, Plot(race, f"race-{seat}")
    yield MAIN, Extra(_patience(question.bet, work))
    yield MAIN, Folded("Reveal why", "why", _reasons(question.bet, found, work))


def _seating(bet: play.Bet, work: Work) -> Parts:
    yield HERE, Fields(work(play.seating, bet))


def _patience(bet: play.Bet, work: Work) -> Parts:
    yield HERE, Note(work(play.patience, bet))


def _reasons(bet: play.Bet, found: play.View, work: Work) -> Parts:
    reasons = work(play.reasons, bet)
    if reasons.trick:
        yield HERE, reasons.trick
    yield HERE, Dice(bet.dice, found.hands)
    for seat, chart in enumerate(reasons.charts):
        yield HERE, Plot(chart, f"why-{seat}")
    yield HERE, Listing(reasons.odds, "bet")


PAGE = Page(
    group="Games",
    name="Play",
    question="Can you beat the house?",
    read=play.read,
    parts=parts,
    keeps="dice",
    invitation="Play against the house →",
)
