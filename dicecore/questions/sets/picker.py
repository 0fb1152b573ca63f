"""The Picker page."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from dicecore import limits
from dicecore.display import numbers
from dicecore.display.colours import colours_of
from dicecore.display.numbers import how_often, percent
from dicecore.display.parts import Answer, Chart, Fractions, Table
from dicecore.display.shares import contest_shares
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact import budget
from dicecore.formats.markup import printable
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Dice,
    DiceFiles,
    DiceLinks,
    Download,
    Folded,
    Heading,
    Listing,
    Parts,
    Plot,
    fields_of,
)
from dicecore.questions.description.places import (
    HERE,
    LEFT,
    MAIN,
    MAIN_LEFT,
    MAIN_RIGHT,
    RIGHT,
    SIDE,
    TOP,
    UNDER_SIDE,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.questions.sets.charts import at_once_chart
from dicecore.questions.sets.odds_columns import ODDS_COLUMNS, how_to_roll, odds_cells
from dicecore.questions.sets.set_fields import SET_KEYS, read_dice, read_roll_choice, read_set
from dicecore.sets.counters import Pick, Picker
from dicecore.sets.named import FrozenDice
from dicecore.sets.squares import dice_square
from dicecore.sets.tournament import joint_coverage
from dicecore.words import counted, joined

EXAMPLE = "oskar"
_RUNNERS_UP, _MOST_SQUARES = 8, 2


@dataclass(frozen=True, slots=True)
class Question:
    dice: FrozenDice
    rivals: tuple[str, ...]
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    pick: str
    squares: Sequence[Chart]  # against the hardest rivals, the hardest first
    table_chart: Chart
    ranking: Table
    table_odds: Table


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    dice = read_set(reader, EXAMPLE, resets=["rival"])
    if not reader.ok:  # the rivals are dice of the set
        return reader.ask(None)
    example = list(dice)[: 2 if len(dice) > 4 else 1]
    rivals = read_dice(reader, "rival", "Your rivals took", dice, example)
    return reader.ask(Question(dice, rivals, read_roll_choice(reader, "Picker")))


def _short(pick: Pick, rolls: Sequence[int]) -> str:
    return (
        pick.name if len(rolls) == 1 else f"{pick.name}, {'once' if pick.rolls == 1 else 'twice'}"
    )


def view(question: Question) -> View:
    dice, rivals, rolls = question.dice, question.rivals, question.rolls
    picker = Picker(dice, rolls)
    ranked = picker.ranked(rivals)
    if not ranked:
        raise DiceError("The rivals hold every die. Leave at least one to pick.")
    best = ranked[0]
    counters = [pick for pick in ranked if pick.beats_all]
    at_table = picker.tournaments[best.rolls].table_odds([best.name, *rivals])
    details = [_coverage(picker, len(rivals))]
    if len(rivals) > 1:
        details.insert(0, _table_verdict(best.name, at_table))
    results = {f"{name} alone": chance for name, chance in at_table.items()}
    results["A tie for highest"] = 1 - sum(at_table.values(), Fraction(0))
    rows = [
        [_short(pick, rolls), rival, *odds_cells(odds)]
        for pick in counters or ranked[:_RUNNERS_UP]
        for rival, odds in zip(rivals, pick.odds, strict=True)
    ]
    title = (
        "Every die that beats them all, best worst case first" if counters else "The nearest dice"
    )
    duels = sorted(
        zip(rivals, best.odds, strict=True), key=lambda duel: (duel[1].favoured, duel[1].win)
    )
    hardest, odds = duels[0]
    shares = contest_shares(best.name, hardest, [odds.win, odds.tie, odds.loss], colours_of(dice))
    return View(
        Answer(advice(best, rivals, rolls, "die"), details, shares=shares),
        best.name,
        [dice_square(dice, best.name, rival, best.rolls) for rival, _ in duels[:_MOST_SQUARES]],
        at_once_chart(dice, at_table),
        Table(title, ["Die", "Against", *ODDS_COLUMNS], rows, numbers.ROUNDED),
        Table(
            "Who is highest when all roll at once",
            ["Highest", "Chance", Fractions("Fraction")],
            [[result, percent(chance), str(chance)] for result, chance in results.items()],
        ),
    )


def advice(best: Pick, rivals: Sequence[str], rolls: Sequence[int], what: str) -> str:
    everyone = joined(rivals) if len(rivals) <= 5 else f"all {len(rivals)} rivals"
    if best.beats_all:
        headline = f"Take {best.name}{how_to_roll(best, rolls)}: it beats {everyone}. "
        headline += _how_often(best, rivals)
    else:
        stubborn = [r for r, odds in zip(rivals, best.odds, strict=True) if not odds.favoured]
        headline = (
            f"No {what} beats {'both ' * (len(rivals) == 2)}{everyone}. The nearest is "
            f"{best.name}{how_to_roll(best, rolls)}, which fails against {joined(stubborn[:5])}"
            f"{' and more' * (len(stubborn) > 5)}."
        )
    return headline


def _how_often(pick: Pick, rivals: Sequence[str]) -> str:
    """With the losses and ties: 50% alone would read as a coin toss."""
    rival, odds = min(zip(rivals, pick.odds, strict=True), key=lambda duel: duel[1].win)
    results = [f"wins {how_often(odds.win)}", f"loses {percent(odds.loss)}"]
    results += [f"ties {percent(odds.tie)}"] * bool(odds.tie)
    who = "It"
    if len(rivals) > 1:
        same = len({(one.win, one.loss) for one in pick.odds}) == 1
        who = "Against each it" if same else f"At worst, against {rival}, it"
    return f"{who} {joined(results)}."


def _table_verdict(name: str, at_table: dict[str, Fraction]) -> str:
    leader = max(at_table, key=at_table.__getitem__)
    verdict = f"When all roll at once, {name} is highest alone {how_often(at_table[name])}"
    if at_table[leader] > at_table[name]:
        return f"{verdict}, and {leader} does better: {percent(at_table[leader])}."
    return f"{verdict}; no rival does better."


def _coverage(picker: Picker, rivals: int) -> str:
    try:
        with budget.at_most(limits.EXTRA_WORK):
            covered, choices = joint_coverage(list(picker.tournaments.values()), rivals)
    except TooLargeError:
        return f"There are too many groups of {rivals} rivals to count those with an answer."
    groups = {1: "single rivals", 2: "pairs of rivals", 3: "triples of rivals"}
    kind = groups.get(rivals, f"groups of {rivals} rivals")
    return f"This set has an answer to {covered:,} of {choices:,} {kind}."


def crib(question: Question) -> Table:
    dice, rivals, rolls = question.dice, len(question.rivals), question.rolls
    rows = [
        [", ".join(group), _short(pick, rolls), percent(pick.worst_win), percent(pick.worst_loss)]
        if pick
        else [", ".join(group), "No die beats them", "", ""]
        for group, pick in Picker(dice, rolls).crib(rivals)
    ]
    columns = ["If they take", "You take", "You win at least", "You lose at most"]
    how = joined([counted(n, "roll") for n in rolls], "or")
    return Table(
        f"Crib sheet for {counted(rivals, 'rival')}, {how} each", columns, rows, numbers.ROUNDED
    )


def crib_sheet(question: Question) -> bytes:
    return printable("Which die to take", question.dice, crib(question))


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield SIDE, fields_of(form, *SET_KEYS, "rival")
    yield UNDER_SIDE, fields_of(form, "rolls")
    question = form.settled()

    found = work(view, question)
    yield TOP, found.answer
    yield SIDE, DiceFiles(question.dice)
    for seat, (place, square) in enumerate(
        zip((MAIN_LEFT, MAIN_RIGHT), found.squares, strict=False)
    ):
        yield place, Plot(square, f"square-{seat + 1}")
    yield RIGHT if len(found.squares) > 1 else MAIN_RIGHT, Plot(found.table_chart, "at-once")
    yield LEFT, Heading(f"{found.pick} and the rivals")
    yield LEFT, Dice(question.dice, [found.pick, *question.rivals])
    yield MAIN, DiceLinks(EXAMPLE)
    yield LEFT, Listing(found.ranking, "picks", in_terminal=True)
    yield RIGHT, Listing(found.table_odds, "table-odds", folded=True)
    title = "Crib sheet: the die to take against any rivals"
    yield HERE, Folded(title, "crib", _crib_parts(question, work))


def _crib_parts(question: Question, work: Work) -> Parts:
    table = work(crib, question)
    yield HERE, Listing(table, "crib-sheet")
    yield HERE, Download(table.title, "crib-sheet.html", partial(crib_sheet, question))


PAGE = Page(
    group="Dice sets",
    name="Picker",
    question="Which die should I take?",
    read=read,
    parts=parts,
    keeps="dice",
    invitation="Pick a die against rivals →",
)
