"""The Designer page."""

from dataclasses import dataclass

from dicecore import limits
from dicecore.display import numbers
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer, Chart, Table
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Dice,
    DiceFiles,
    Heading,
    Listing,
    PageLink,
    Parts,
    Plot,
    fields_of,
)
from dicecore.questions.description.places import (
    MAIN,
    MAIN_LEFT,
    MAIN_RIGHT,
    SIDE,
    TOP,
    UNDER_SIDE,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.questions.sets import wish_fields
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, odds_cells
from dicecore.questions.sets.set_links import set_link
from dicecore.sets.beats_graph import beats_graph
from dicecore.sets.design import searches
from dicecore.sets.design.sat import Progress
from dicecore.sets.named import DiceSet
from dicecore.sets.summary import featured_cycle
from dicecore.sets.tournament import Tournament, links_of
from dicecore.words import counted

_TASKS = {
    "cycle": "The strongest cycle",
    "wishes": "Dice that beat whom I say",
    "guarantee": "A sure win against any rivals",
}


@dataclass(frozen=True, slots=True)
class Cycle:
    dice: int
    faces: int


@dataclass(frozen=True, slots=True)
class Wishes:
    wishes: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Guarantee:
    rivals: int


@dataclass(frozen=True, slots=True)
class Question:
    task: Cycle | Wishes | Guarantee
    seconds: int


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    dice: DiceSet
    graph: Chart
    checked: Table


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    task = _read_task(reader)
    most = limits.MAX_PAGE_SEARCH_SECONDS
    return reader.ask(Question(task, reader.whole("seconds", "Time limit in seconds", 10, 1, most)))


def _read_task(reader: Reader) -> Cycle | Wishes | Guarantee:
    task = reader.choice("task", "Design", _TASKS, "cycle", menu=True)
    if task == "cycle":
        return Cycle(
            reader.whole("dice", "Number of dice", 3, 2, limits.MAX_CYCLE_DICE),
            reader.whole("faces", "Faces on each", 6, 1, limits.MAX_DESIGN_FACES),
        )
    if task == "guarantee":
        return Guarantee(reader.count("rivals", "Number of rivals", max(searches.PALEY_SIZES), 2))
    return Wishes(wish_fields.read(reader))


def view(question: Question, progress: Progress) -> View:
    match question.task:
        case Cycle(dice, faces):
            return _cycle_view(dice, faces, question.seconds, progress)
        case Wishes(wishes):
            return _wishes_view(list(wishes), question.seconds, progress)
        case Guarantee(rivals):
            return _guarantee_view(rivals, question.seconds, progress)


def _cycle_view(dice: int, faces: int, seconds: int, progress: Progress) -> View:
    design = searches.best_cycle(dice=dice, faces=faces, seconds=seconds, progress=progress)
    tournament, links = Tournament(design.dice), links_of(list(design.dice))
    weakest = min(tournament.odds(*link).win for link in links)
    headline = (
        f"In this cycle of {dice} dice with {faces} faces, each beats the next at least "
        f"{with_fraction(weakest)} of the time."
    )
    verdict = "Proved best: no such cycle has a stronger weakest link."
    if not design.proved:
        verdict = f"Not proved best: the search stopped at its limit of {seconds} s."
    return _view(Answer(headline, [verdict]), design.dice, links)


def _wishes_view(wishes: list[tuple[str, str]], seconds: int, progress: Progress) -> View:
    design = searches.realize(wishes, seconds=seconds, progress=progress)
    granted = {1: "your wish", 2: "both wishes"}.get(len(wishes), f"all {len(wishes)} wishes")
    headline = f"These {_described(design.dice)} grant {granted}."
    verdict = "Proved: fewer faces won't do." if design.proved else "Fewer faces may be possible."
    return _view(
        Answer(headline, [f"{verdict} Pairs that you left out fall as they may."]),
        design.dice,
        wishes,
    )


def _guarantee_view(rivals: int, seconds: int, progress: Progress) -> View:
    design = searches.guaranteed_set(rivals, seconds=seconds, progress=progress)
    covered, choices = Tournament(design.dice).coverage(rivals)
    headline = (
        f"With these {_described(design.dice)}, some die beats any {counted(rivals, 'rival')}."
    )
    details = [f"Checked: {covered} of the {choices} choices of rivals have an answer."]
    if rivals == 3:
        details.append("For blank cubes, see “Nineteen cubes” on the Tournament page.")
    return _view(Answer(headline, details), design.dice, links_of(list(design.dice)))


def _described(dice: DiceSet) -> str:
    return f"{len(dice)} dice with {counted(next(iter(dice.values())).total, 'face')} each"


def _view(answer: Answer, dice: DiceSet, contests: list[tuple[str, str]]) -> View:
    tournament = Tournament(dice)
    rows = [[f"{a} against {b}", *odds_cells(tournament.odds(a, b))] for a, b in contests]
    cycle = featured_cycle(tournament, tournament.cycles(limit=20))
    table = Table("Checked from the faces", ["Contest", *ODDS_COLUMNS], rows, numbers.ROUNDED)
    return View(answer, dice, beats_graph(tournament, cycle, seating=cycle), table)


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield SIDE, fields_of(form, "task", "dice", "faces", "wishes", "rivals")
    yield UNDER_SIDE, fields_of(form, "seconds")
    question = form.settled()

    found = work(view, question, work.report, seconds=question.seconds)
    yield TOP, found.answer
    yield MAIN_LEFT, Heading("The dice")
    yield MAIN_LEFT, Dice(found.dice)
    yield MAIN_LEFT, DiceFiles(found.dice)
    yield MAIN_LEFT, PageLink("tournament", "Open in the tournament →", set_link(found.dice))
    yield MAIN_LEFT, PageLink("picker", "Open in the picker →", set_link(found.dice))
    yield MAIN_RIGHT, Plot(found.graph, "graph")
    yield MAIN, Listing(found.checked, "design", folded=True)


PAGE = Page(
    group="Dice sets",
    name="Designer",
    question="Invent your own dice",
    read=read,
    parts=parts,
    shipped=[{}],
)
