"""How a program's outputs fall."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from dicecore import limits
from dicecore.anydice.programs import share_in_words
from dicecore.display.numbers import amount, percent
from dicecore.display.parts import Answer, Chart, Sheet, Table
from dicecore.exact.distribution import Distribution
from dicecore.exact.histogram import histogram
from dicecore.exact.tally import Tally
from dicecore.questions.programs.charts import spread_chart
from dicecore.questions.programs.program_page import Along, Program, Totals, labelled, outputs, ran
from dicecore.questions.rolls.total_tables import GOALS, every_total, summary_table, totals_table


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    chart: Chart
    spread: Chart | None  # of all outputs, where the chart can't hold them
    summary: Table
    totals: Table


def scores(rolls: Mapping[str, Distribution], asked: Totals | Along) -> dict[str, Fraction]:
    """The chance of the target, or with none, the mean."""
    if (target := asked.target) is None:
        return {name: roll.mean for name, roll in rolls.items()}
    return {name: Tally(roll).chance(asked.mode, target) for name, roll in rolls.items()}


def measure(asked: Totals | Along) -> str:
    goal = asked.target is not None and GOALS[asked.mode].format(asked.target)
    return f"chance of {goal}" if goal else "average"


def worded(score: Fraction, asked: Totals | Along) -> str:
    return amount(score) if asked.target is None else percent(score)


def ranking(found: Mapping[str, Fraction], asked: Totals | Along, *more: str) -> Answer:
    best, worst = max(found, key=found.__getitem__), min(found, key=found.__getitem__)
    what, high, low = measure(asked), worded(found[best], asked), worded(found[worst], asked)

    def who(name: str) -> str:
        level = sum(score == found[name] for score in found.values()) - 1
        return f"“{name}” and {level} more" if level else f"“{name}”"

    if found[best] == found[worst]:
        return Answer(f"The {what} is {high} for {who(best)}.", more)
    headline = f"The highest {what} is {high}, for {who(best)}."
    return Answer(headline, [f"The lowest is {low}, for {who(worst)}.", *more])


def view(program: Program, asked: Totals) -> View:
    rolls = labelled(run := ran(program))
    charted = list(rolls)[asked.first : asked.first + limits.MAX_ROLLS_SHOWN]
    tallies = {name: Tally(rolls[name]) for name in charted}
    found, summary = scores(rolls, asked), summary_table(rolls)
    if asked.target is not None:
        rows = [[name, percent(found[str(name)]), *rest] for name, *rest in summary.rows]
        columns = [summary.columns[0], measure(asked).capitalize(), *summary.columns[1:]]
        summary = replace(summary, columns=columns, rows=rows)
    if any(left_out := [one.left_out for one in run.outputs if one.distribution]):
        cells = [share_in_words(share) if share else "none" for share in left_out]
        rows = [[*row, cell] for row, cell in zip(summary.rows, cells, strict=True)]
        summary = replace(summary, columns=[*summary.columns, "Rolls left out"], rows=rows)
    chart = histogram("How the totals fall", tallies, asked.mode, target=asked.target)
    spread = None
    if len(charted) < len(rolls):
        part = f"Outputs {asked.first + 1} to {asked.first + len(charted)} of {len(rolls)}."
        chart, spread = replace(chart, note=f"{part} {chart.note}".strip()), spread_chart(rolls)
    each = totals_table(tallies, asked.mode, fractions=len(tallies) <= 2)  # a phone holds no more
    return View(ranking(found, asked), chart, spread, summary, each)


def sheet(program: Program, mode: str) -> Sheet:
    return every_total(outputs(program), mode)
