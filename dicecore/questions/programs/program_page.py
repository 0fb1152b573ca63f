"""The page's keys. Some name the program's outputs, so they are read once it has run."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dicecore import limits
from dicecore.anydice.programs import Run
from dicecore.errors import DiceError, ProgramError
from dicecore.exact import budget
from dicecore.exact.distribution import Distribution
from dicecore.exact.histogram import MODES
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import FieldError, Reader, Reading
from dicecore.questions.programs.examples import EXAMPLES
from dicecore.questions.programs.program_fields import Code, unpacked
from dicecore.questions.rolls.distributions import read_target
from dicecore.questions.rolls.evaluated import labels_for
from dicecore.rolls.parsing.pasted import to_link
from dicecore.rolls.readings import evaluate
from dicecore.rolls.recent_results import remembered_run

_VIEWS = {"totals": "Totals", "loop": "Along the loop", "contest": "Which beats which"}
ABOUT_OUTPUTS = ("from", "along", "a", "b", "rival")
_LONGEST_LABEL = 40


@dataclass(frozen=True, slots=True)
class Program:
    code: str

    @property
    def topic(self) -> str:
        """Jobs on one topic go to the worker that remembers this program."""
        return self.code


@dataclass(frozen=True, slots=True)
class Outline:
    labels: tuple[str, ...]  # of the outputs that aren't empty
    loops: tuple[str, ...]  # the variables that they can be plotted against
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Totals:
    mode: str
    target: int | None
    first: int  # of the outputs that are charted, from 0


@dataclass(frozen=True, slots=True)
class Along:
    mode: str
    target: int | None
    variable: str


@dataclass(frozen=True, slots=True)
class Contest:
    pair: tuple[int, int]
    rivals: tuple[str, ...]


def read(link: Link) -> Reading[Program]:
    reader = Reader(link)
    code = reader.get("code", "" if "z" in link else next(iter(EXAMPLES.values())))
    with reader.checking("code"):
        if "z" in link and "code" in link:
            raise DiceError("The link holds two programs. Edit this one to keep it.")
        if "z" in link:
            code = unpacked(reader.get("z", ""))
    code = code.replace("\r\n", "\n").replace("\r", "\n")  # as a browser's field does
    reader.add(Code(key="code", label="AnyDice program", value=code))
    return reader.ask(Program(code))


def outputs(program: Program) -> dict[str, Distribution]:
    return labelled(ran(program))


def labelled(run: Run) -> dict[str, Distribution]:
    """The outputs, without the empty ones."""
    made = [(one.name, one.distribution) for one in run.outputs if one.distribution]
    labels = labels_for([name for name, _ in made], _LONGEST_LABEL)
    return dict(zip(labels, (roll for _, roll in made), strict=True))


def ran(program: Program) -> Run:
    """Call it once in a view: a remembered run is charged in full each time."""
    try:
        return remembered_run(program.code)
    except DiceError as error:
        raise FieldError("code", error) from None


def outline(program: Program) -> Outline:
    run = ran(program)
    labels, notes = tuple(labelled(run)), run.notes
    if empty := [one.name[:_LONGEST_LABEL] for one in run.outputs if one.distribution is None]:
        names = ", ".join(f"“{name}”" for name in empty[:3]) + (", …" if empty[3:] else "")
        notes.append(f"Left out, with no result for any roll: {names}.")
    if not labels:
        why = " ".join(notes) if empty else "Add a line such as: output 3d6"
        reason, end = f"This program has nothing to show. {why}", len(program.code.rstrip())
        raise FieldError("code", ProgramError(reason, program.code, (end, end)))
    values: dict[str, set[int]] = {}
    for one in run.outputs:
        for variable, value in one.loops[::-1] if one.distribution else ():
            values.setdefault(variable, set()).add(value)
    return Outline(labels, tuple(v for v in values if len(values[v]) > 1), tuple(notes))


def read_view(link: Link, outline: Outline) -> Reading[Totals | Along | Contest]:
    reader, labels = Reader(link), outline.labels
    possible = {"totals": True, "loop": outline.loops, "contest": len(labels) > 1}
    views = {key: title for key, title in _VIEWS.items() if possible[key]}
    # An edit may leave the chosen view with nothing to show. The choice waits for the next edit.
    waiting = reader.get("view", "") in _VIEWS.keys() - views.keys()
    reader.link = {key: values for key, values in link.items() if not (waiting and key == "view")}
    view = reader.choice("view", "Show", views, "totals") if views.keys() > {"totals"} else "totals"
    if view == "contest":
        return reader.ask(_read_contest(reader, labels))
    if view == "loop":
        return reader.ask(_read_along(reader, outline.loops))
    return reader.ask(_read_totals(reader, labels))


def _read_along(reader: Reader, loops: Sequence[str]) -> Along:
    target, mode, variable = read_target(reader), "at_least", loops[0]
    if target is not None:
        mode = reader.choice("mode", "The chance of", MODES, mode)
    if len(loops) > 1 or "along" in reader.link:
        variable = reader.choice("along", "Along", {name: name for name in loops}, variable)
    return Along(mode, target, variable)


def _read_totals(reader: Reader, labels: Sequence[str]) -> Totals:
    mode, target = reader.choice("mode", "The chance of", MODES, "exactly"), read_target(reader)
    most = limits.MAX_ROLLS_SHOWN
    groups = {
        str(first + 1): " to ".join(dict.fromkeys([labels[first], labels[: first + most][-1]]))
        for first in range(0, len(labels), most)
    }
    first = (
        reader.choice("from", "On the chart", groups, "1", menu=True) if len(groups) > 1 else "1"
    )
    return Totals(mode, target, int(first) - 1)


def _read_contest(reader: Reader, labels: Sequence[str]) -> Contest:
    numbered = {str(number): label for number, label in enumerate(labels, 1)}
    a = int(reader.choice("a", "This output", numbered, "1", menu=True)) - 1
    b = int(reader.choice("b", "Against", numbered, "2", menu=True)) - 1
    reader.aside("rival")
    rivals = reader.names("rival", "Your rivals took", labels, labels[:1])
    return Contest((a, b), () if "rival" in reader.problems else rivals)


@budget.budgeted
def as_rolls(program: Program) -> Link | None:
    """For text that is no program, but a table-top roll on each line."""
    lines = (re.sub(r"(?i)^\s*output:?", "", line).strip() for line in program.code.splitlines())
    rolls = list(filter(None, lines))
    with suppress(DiceError), budget.at_most(limits.EXTRA_WORK):
        if 0 < len(rolls) <= limits.MAX_ROLLS_SHOWN and all(map(evaluate, rolls)):
            return {"roll": list(map(to_link, rolls))}
    return None
