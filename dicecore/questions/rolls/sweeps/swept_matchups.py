"""Two rolls against each other, at each point of a sweep."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from dicecore.display.numbers import percent
from dicecore.display.parts import Answer, Chart, Decimals, Fractions, Grid, Sheet
from dicecore.exact import digits
from dicecore.exact.odds import Odds, compare
from dicecore.exact.summary import note_on_cut_off
from dicecore.questions.rolls.charts import contest_cell
from dicecore.questions.rolls.evaluated import AboutRolls
from dicecore.questions.rolls.sweeps import points
from dicecore.questions.rolls.sweeps.charts import sweep_chart
from dicecore.questions.rolls.sweeps.points import Point, Points, Report, View, place
from dicecore.questions.rolls.value_fields import Axis


@dataclass(frozen=True, slots=True)
class Contests:
    axes: Sequence[Axis]
    names: Sequence[str]
    odds: Mapping[Point, Odds]
    cut_off: Fraction  # the largest at any point

    @property
    def results(self) -> list[str]:
        return results_of(*self.names)

    def chances(self, point: Point) -> list[Fraction]:
        odds = self.odds[point]
        return [odds.win, odds.tie, odds.loss]

    def worded(self, point: Point) -> list[str]:
        return [percent(float(p) if self.cut_off else p) for p in self.chances(point)]

    def leader(self, point: Point) -> str | None:
        """A lead that is smaller than what was cut off is none."""
        lead = self.odds[point].win - self.odds[point].loss
        return None if abs(lead) <= 4 * self.cut_off else self.names[lead < 0]


def results_of(first: str, second: str) -> list[str]:
    return [f"{first} wins", "Tie", f"{second} wins"]


def contests(axes: Sequence[Axis], rolls_at: Points) -> Contests:
    odds, names, cut_off = {}, [], Fraction(0)
    for point, rolls in rolls_at:
        names, odds[point] = list(rolls), compare(*rolls.values())
        cut_off = max(cut_off, *(roll.cut_off for roll in rolls.values()))
    return Contests(axes, names, odds, cut_off)


def view(question: AboutRolls, report: Report) -> View:
    return view_of(contests(question.axes, points.swept(question, report)))


def sheet(question: AboutRolls) -> Sheet:
    return sheet_of(contests(question.axes, points.swept(question, points.unreported)))


def view_of(found: Contests, title: str = "", asked: Point | None = None) -> View:
    axes, (first, second) = found.axes, found.names
    chart: Chart | Grid
    if len(axes) == 1:
        headline = points.changes_of_lead(axes[0], list(map(found.leader, found.odds)))
        lines = {
            result: {p[0]: (float(found.chances(p)[i]), found.worded(p)[i]) for p in found.odds}
            for i, result in sorted(enumerate(found.results), key=lambda pair: pair[0] == 1)
        }
        along = f"Who wins, by {axes[0].name}"
        chart = sweep_chart(along, lines, axes[0].name, "Chance", as_chances=True)
    else:
        leaders = list(map(found.leader, found.odds))
        headline = (
            f"{first} is ahead in {leaders.count(first):,} of these {len(leaders):,} cases, and "
            f"{second} in {leaders.count(second):,}."
        )
        cells = {
            point: contest_cell(
                odds, f"At {place(axes, point)}, {first}", second, exact=not found.cut_off
            )
            for point, odds in found.odds.items()
        }
        note = "Blue where it wins more often than it loses."
        if asked:
            note += " Only each roll's first dice vary."
        title = title or f"How often {first} wins"
        chart = points.grid(title, note, axes, cells, diverging=True, asked=asked)
    by_wins = sorted(found.odds, key=lambda point: found.odds[point].win)
    least, most = (f"{found.worded(p)[0]} at {place(axes, p)}" for p in (by_wins[0], by_wins[-1]))
    details = [
        f"To be ahead is to win more often than the other. {first} wins from {least} to {most}.",
        *note_on_cut_off(found.cut_off),
    ]
    rows: list[list[str | int]] = [[*point, *found.worded(point)] for point in found.odds]
    table = points.table_of("The odds", [*(axis.name for axis in axes), *found.results], rows)
    return View(Answer(headline, details), [chart], table)


def sheet_of(found: Contests) -> Sheet:
    exactly = "cut off" if found.cut_off else "exactly"
    columns = [axis.name for axis in found.axes]
    for what, result in zip(("wins", "ties", "losses"), found.results, strict=True):
        exact = Fractions(f"{result}, {exactly}", what, [exactly] if found.cut_off else [])
        columns += [Decimals(f"{result} (rounded)"), exact]
    rows: Iterator[list[str | int]] = (
        [
            *point,
            *(cell for p in found.chances(point) for cell in digits.both_ways(p, is_chance=True)),
        ]
        for point in found.odds
    )
    return Sheet(columns, rows)
