"""The Tournament page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, permutations

from dicecore import limits
from dicecore.charts.colours import DIVERGING, blend
from dicecore.charts.heatmap import heatmap
from dicecore.charts.kinds import Graph, Heatmap, Scale, Side
from dicecore.display import numbers
from dicecore.display.colours import colours_of
from dicecore.display.numbers import percent
from dicecore.display.parts import Answer, Chart, Decimals, Fractions, Sheet, Table
from dicecore.exact import digits
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Dice,
    DiceFiles,
    DiceLinks,
    Extra,
    Listing,
    Note,
    PageLink,
    Parts,
    Plot,
    Reserved,
    fields_of,
)
from dicecore.questions.description.places import (
    HERE,
    LEFT,
    MAIN_LEFT,
    MAIN_RIGHT,
    RIGHT,
    SIDE,
    TOP,
    Box,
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
from dicecore.sets.squares import dice_square
from dicecore.sets.summary import CYCLES_SOUGHT, featured_cycle, main_cycle, ring_text, verdict
from dicecore.sets.tournament import Tournament, links_of
from dicecore.words import counted, joined

EXAMPLE = "efron"
_PAIR = {"a": "This die", "b": "Against"}
_SQUARE = Box("chosen-square", MAIN_RIGHT)  # scripts/cells.js scrolls to it
_CHOICES = Box("pair", MAIN_RIGHT, across=True)


@dataclass(frozen=True, slots=True)
class Question:
    dice: FrozenDice
    rolls: int
    pair: tuple[str, str] | None = None  # the two dice whose square is shown


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    heatmap: Chart
    graph: Graph
    rotation: Table
    cycles: Table
    reversals: str


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    dice = read_set(reader, EXAMPLE, resets=list(_PAIR))
    rolls = int(reader.choice("rolls", "Roll each die", ROLLS, "1"))
    return reader.ask(Question(dice, rolls, _read_pair(reader, list(dice))))


def _read_pair(reader: Reader, names: Sequence[str]) -> tuple[str, str] | None:
    if not reader.ok or len(names) < 2:
        return None
    options = {name: name for name in names}
    first, second = (
        reader.choice(key, label, options, default, menu=True)
        for (key, label), default in zip(_PAIR.items(), names, strict=False)
    )
    for key in _PAIR:
        reader.aside(key)
    return None if reader.problems else (first, second)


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
    chart = heatmap(
        "The chance that the row beats the column",
        cells,
        Side("This die…", names),
        Side("…beats this one", names),
        diverging=True,
        invitation="Choose a cell to see why.",
    )
    if not chart.bold:
        return replace(chart, note="No die wins more often than it loses.")
    if len(set(colours_of(names).values())) == len(names) and chart.printed:
        return _in_winners_colours(chart, tournament)
    mark = "dotted" if chart.dotted else "bold"
    return replace(chart, note=f"Blue and {mark} where the row wins more often than it loses.")


def _in_winners_colours(chart: Heatmap, tournament: Tournament) -> Heatmap:
    """A shade is the winner's place in the set; the one after the last is for an even match."""
    names = tournament.names
    tints = [blend([colour, "#ffffff"], 0.45) for colour in colours_of(names).values()]

    def shade(row: int, column: int) -> int | None:
        if row == column:
            return None
        if tournament.beats(names[row], names[column]):
            return row
        return column if tournament.beats(names[column], names[row]) else len(names)

    places = range(len(names))
    return replace(
        chart,
        note="Each cell has its winner's colour, and is bold where that is the row.",
        shades=[[shade(row, column) for column in places] for row in places],
        scale=Scale(0, len(names), [*tints, DIVERGING[1]]),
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
    yield _SQUARE, Reserved()
    yield _CHOICES, fields_of(form, *_PAIR)
    question = form.settled()

    whole = replace(question, pair=None)  # so that another pair works none of this out again
    found, names = work(view, whole), list(question.dice)
    graph = replace(found.graph, invitation="Tap an arrow to see why.")
    yield TOP, found.answer
    yield MAIN_LEFT, Plot(graph, "graph", fills=partial(_pair_at, list(graph.nodes)))
    yield MAIN_LEFT, Note(found.reversals)
    cell = None
    if question.pair:
        cell = names.index(question.pair[0]), names.index(question.pair[1])
        yield _SQUARE, Extra(_square_parts(question, question.pair, work))
        yield MAIN_RIGHT, PageLink("matchup", "Open it in Matchup →", matchup_link(question, *cell))
    yield LEFT, Plot(found.heatmap, "pairs", cell, partial(_pair_at, names))
    yield RIGHT, Dice(question.dice)
    yield RIGHT, DiceFiles(question.dice)
    yield RIGHT, Listing(found.rotation, "tournament", partial(pairs_sheet, whole), folded=True)
    if found.cycles.rows:
        yield RIGHT, Listing(found.cycles, folded=True)
    yield HERE, DiceLinks(EXAMPLE)


def _pair_at(names: Sequence[str], first: int, second: int) -> dict[str, str]:
    return {"a": names[first], "b": names[second]}


def _square_parts(question: Question, pair: tuple[str, str], work: Work) -> Parts:
    yield HERE, Plot(work(dice_square, question.dice, *pair, question.rolls), "square")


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
