"""A loop's outputs, against the loop."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from dicecore.display.parts import Answer, Chart, Decimals, Fractions, Sheet, Table
from dicecore.exact import digits
from dicecore.exact.distribution import Distribution
from dicecore.questions.programs.output_totals import measure, ranking, scores, worded
from dicecore.questions.programs.program_page import Along, Program, labelled, ran
from dicecore.questions.rolls.evaluated import labels_for
from dicecore.questions.rolls.sweeps.charts import sweep_chart
from dicecore.words import counted


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    chart: Chart
    table: Table


def _series(
    program: Program, variable: str
) -> tuple[dict[str, Distribution], dict[str, dict[int, str]]]:
    """The outputs, and a line of their labels for each `output` and turn of its other loops."""
    run = ran(program)
    rolls, made = labelled(run), [one for one in run.outputs if one.distribution]
    lines: dict[object, dict[int, str]] = defaultdict(dict)
    names = {}
    for one, label in zip(made, rolls, strict=True):
        others = dict(one.loops)
        if (value := others.pop(variable, None)) is None:
            continue
        key: tuple[object, ...] = (one.statement, *others.items())
        while value in lines[key]:  # the loop comes to this value again
            key = (*key, "again")
        lines[key][value] = label
        if key not in names:
            line = program.code.count("\n", 0, one.statement[0]) + 1
            names[key] = _name(one.pattern or f"Line {line}", others)
    return rolls, dict(zip(labels_for(list(names.values()), 40), lines.values(), strict=True))


def _name(pattern: str, others: dict[str, int]) -> str:
    """What changes along the line stays a variable, as in “[N]d6”."""
    name = re.sub(r"\[([A-Z_]+)\]", lambda found: str(others.get(found[1], found[0])), pattern)
    unsaid = (
        f"{other} = {value}" for other, value in others.items() if f"[{other}]" not in pattern
    )
    return ", ".join([name, *unsaid])


def view(program: Program, asked: Along) -> View:
    rolls, series = _series(program, asked.variable)
    found = scores(
        {label: rolls[label] for line in series.values() for label in line.values()}, asked
    )
    points = {
        name: {x: (float(found[line[x]]), worded(found[line[x]], asked)) for x in sorted(line)}
        for name, line in series.items()
    }
    what = measure(asked).capitalize()
    outside = len(rolls) - len(found)
    note = f"Left out: {counted(outside, 'output')} outside this loop." * bool(outside)
    title = f"{what}, along {asked.variable}"
    chart = sweep_chart(title, points, asked.variable, what, as_chances=asked.target is not None)
    rows: list[list[str | int]] = [
        [label, x, worded(found[label], asked)]
        for line in series.values()
        for x, label in line.items()
    ]
    hint = ["Type a target to plot its chance instead."] * (asked.target is None)
    table = Table(title, ["Output", asked.variable, what], rows, f"{note} Rounded.".strip())
    return View(ranking(found, asked, *filter(None, [note]), *hint), chart, table)


def sheet(program: Program, asked: Along) -> Sheet:
    rolls, series = _series(program, asked.variable)
    found, what = scores(rolls, asked), measure(asked).capitalize()
    rows: list[list[str | int]] = []
    for line in series.values():
        for x, label in line.items():
            cells = digits.both_ways(Fraction(found[label]), is_chance=asked.target is not None)
            rows.append([label, x, *cells])
    return Sheet(
        ["Output", asked.variable, Decimals(f"{what} (rounded)"), Fractions("Exactly")], rows
    )
