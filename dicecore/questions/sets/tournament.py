"""The Tournament page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations

from dicecore import limits
from dicecore.charts.heatmap import heatmap
from dicecore.charts.kinds import Side
from dicecore.display import numbers
from dicecore.display.numbers import percent
from dicecore.display.parts import Answer, Chart, Decimals, Fractions, Sheet, Table
from dicecore.exact import digits
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Dice,
    DiceFiles,
    DiceLinks,
    Listing,
    Note,
    Parts,
    Plot,
    fields_of,
)
from dicecore.questions.description.places import (
    LEFT,
    MAIN,
    MAIN_LEFT,
    MAIN_RIGHT,
    RIGHT,
    SIDE,
    TOP,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.questions.rolls.charts import contest_cell
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, odds_cells
from dicecore.questions.sets.set_fields import ROLLS, SET_KEYS, read_set
from dicecore.questions.sets.set_notes import reversed_arrows
from dicecore.sets.beats_graph import beats_graph
from dicecore.sets.files.writing import face_list
from dicecore.sets.named import FrozenDice
from dicecore.sets.summary import CYCLES_SOUGHT, featured_cycle, main_cycle, ring_text, verdict
from dicecore.sets.tournament import Tournament, links_of
from dicecore.words import counted, joined

EXAMPLE = "efron"


@dataclass(frozen=True, slots=True)
class Question:
    dice: FrozenDice
    rolls: int


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    heatmap: Chart
    graph: Chart
    rotation: Table
    cycles: Table
    reversals: str


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    dice = read_set(reader, EXAMPLE)
    return reader.ask(Question(dice, int(reader.choice("rolls", "Roll each die", ROLLS, "1"))))


def view(question: Question) -> View:
    once, twice = Tournament(question.dice), Tournament(question.dice, rolls=2)
    tournament = once if question.rolls == 1 else twice
    names = tournament.names
    cycles = tournament.cycles(limit=CYCLES_SOUGHT)
    cycle = featured_cycle(tournament, cycles)
    # The dice sit as for one roll, so that with two it is the arrows that are seen to turn.
    seating = cycle if tournament is once else main_cycle(once)
    turning = reversed_arrows(once, twice)
    rotation = [
        [f"{a} against {b}", *odds_cells(tournament.odds(a, b))]
        for a, b in links_of(names)
        if a != b
    ]
    return View(
        verdict(tournament, cycle),
        _heatmap(tournament),
        beats_graph(tournament, cycle, seating=seating, turning=set(turning)),
        Table("Each die against the next", ["Contest", *ODDS_COLUMNS], rotation, numbers.ROUNDED),
        _cycles(tournament, cycles),
        _reversals(turning),
    )


def _heatmap(tournament: Tournament) -> Chart:
    names = tournament.names
    cells = {
        (i, j): contest_cell(tournament.odds(a, b), a, b)
        for (i, a), (j, b) in permutations(enumerate(names), 2)
    }
    return heatmap(
        "The chance that the row beats the column",
        cells,
        Side("This die…", names),
        Side("…beats this one", names),
        diverging=True,
        note="Blue, and bold or dotted, where the row wins more often than it loses.",
        invitation="Choose a cell to open that matchup.",
    )


def _cycles(tournament: Tournament, cycles: Sequence[Sequence[str]]) -> Table:
    rows: list[list[str | int]] = [
        [
            ring_text(ring, whole=True),
            len(ring),
            percent(min(tournament.odds(*link).win for link in links_of(ring))),
        ]
        for ring in cycles[: limits.MAX_CYCLES_SHOWN]
    ]
    more = len(cycles) > limits.MAX_CYCLES_SHOWN
    title = (
        f"{limits.MAX_CYCLES_SHOWN} of the cycles; there are more"
        if more
        else counted(len(cycles), "cycle")
    )
    return Table(title, ["Each beats the next", "Dice", "Weakest link wins"], rows)


def _reversals(turning: Sequence[tuple[str, str]]) -> str:
    if not turning:
        return "No arrow reverses when each die is rolled twice."
    listed = joined([f"{b} beats {a}" for a, b in turning[:6]] + ["more"] * (len(turning) > 6))
    return f"Rolling each die twice reverses {counted(len(turning), 'arrow')}: then {listed}."


def pairs_sheet(question: Question) -> Sheet:
    tournament = Tournament(question.dice, rolls=question.rolls)
    rows = []
    for a, b in combinations(question.dice, 2):
        odds = tournament.odds(a, b)
        chances = (odds.win, odds.tie, odds.loss)
        decimals = [digits.significant(*chance.as_integer_ratio()) for chance in chances]
        rows.append([a, b, *decimals, *map(str, chances)])
    results = ("Wins", "Ties", "Loses")
    return Sheet(
        [
            "Die",
            "Against",
            *(Decimals(f"{r} (rounded)") for r in results),
            *(Fractions(f"{r} (exact)", r) for r in results),
        ],
        rows,
    )


def matchup_link(question: Question, row: int, column: int) -> Link:
    """Two dice of the set in the notation, each with its name as a comment."""
    dice, count = list(question.dice.items()), question.rolls if question.rolls > 1 else ""
    return {
        key: [f"{count}d{{{face_list(one, ',')}}} # {name}"]
        for key, (name, one) in (("a", dice[row]), ("b", dice[column]))
    }


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield SIDE, fields_of(form, *SET_KEYS, "rolls")
    question = form.settled()

    def matchup(row: int, column: int) -> tuple[str, Link]:
        return "matchup", matchup_link(question, row, column)

    found = work(view, question)
    yield TOP, found.answer
    yield SIDE, Dice(question.dice)
    yield SIDE, DiceFiles(question.dice)
    yield MAIN_LEFT, Plot(found.graph, "graph")
    yield MAIN_RIGHT, Plot(found.heatmap, "pairs", opens=matchup)
    yield MAIN, Note(found.reversals)
    yield MAIN, DiceLinks(EXAMPLE)
    yield LEFT, Listing(found.rotation, "tournament", partial(pairs_sheet, question))
    if found.cycles.rows:
        yield RIGHT, Listing(found.cycles)


PAGE = Page(
    group="Dice sets",
    name="Tournament",
    question="Which die beats which?",
    read=read,
    parts=parts,
    keeps="dice",
    invitation="See which die beats which →",
    chart_in_middle=True,
)
