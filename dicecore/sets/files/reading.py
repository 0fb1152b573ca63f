"""Read a set of dice from a table, or say which readings it has.

`splitting` or `workbooks` cuts the source into rows; `surroundings` finds the table among them;
`layout` turns it so that each line is a die; `summaries` takes out what is no face, or no die.
A rule that allows two readings raises a `Doubt`, and each of its options is then tried.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact import budget
from dicecore.exact.distribution import Distribution, faces_of
from dicecore.sets.files import summaries
from dicecore.sets.files.cells import Line, Table, check_size, slots_of
from dicecore.sets.files.choices import Choices, Doubt, Shape
from dicecore.sets.files.decoding import decoded
from dicecore.sets.files.faces import listed_in, read_face
from dicecore.sets.files.headings import Role, role_of, unguarded
from dicecore.sets.files.layout import laid_out
from dicecore.sets.files.splitting import text_table
from dicecore.sets.files.surroundings import header_and_body
from dicecore.sets.files.workbooks import SIGNATURES, workbook_table
from dicecore.sets.named import DiceSet, assembled
from dicecore.words import counted, joined, shortened

FILE_TYPES = ("csv", "tsv", "txt", "md", "json", "xlsx", "xlsm", "xls", "ods")
_MOST_TRIES, _MOST_READINGS, _MOST_NAMED = 12, 4, 8
_LONG_TEXT = 2_000  # characters; a page's own thread doesn't read more
_ALLOWED = {
    "dice_in": ("rows", "columns"),
    "header": (True, False),
    "names": ("cells", "words", "none"),
    "cells": ("faces", "digits", "counts"),
}


class Reading(NamedTuple):
    label: str  # as in "leave out column 5"
    choices: Choices
    sample: str  # its dice, shortened


@dataclass(slots=True)
class Verdict:
    """The dice; or else the problem, with the readings that would settle it."""

    shape: Shape
    dice: dict[str, Distribution] = field(default_factory=dict)
    read_back: str = ""  # as in "3 dice of 6 faces; left out: the column Total."
    problem: DiceError | None = None
    readings: list[Reading] = field(default_factory=list)


def read_dice(
    text_or_bytes: str | bytes,
    *,
    dice_in: Literal["rows", "columns"] | None = None,
    header: bool | None = None,
    names: Literal["cells", "words", "none"] | None = None,
    cells: Literal["faces", "digits", "counts"] | None = None,
    leave_out: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> dict[str, Distribution]:
    """A set from pasted text, or from the bytes of a CSV, XLSX, XLS or ODS file.

    A table with two readings is refused, and the message gives the keywords for each.
    """
    table = read_table(text_or_bytes)
    choices = Choices(
        dice_in, header, names, cells, _places(leave_out, table), _places(keep, table)
    )
    for keyword, allowed in _ALLOWED.items():
        if getattr(choices, keyword) not in (None, *allowed):
            raise DiceError(f"{keyword} must be {joined(list(map(repr, allowed)), 'or')}.")
    verdict = judged(table, choices)
    if verdict.readings:
        ways = [
            f"- {one.label} ({one.sample}): {_keywords(one.choices)}" for one in verdict.readings
        ]
        raise DiceError(
            "\n".join([f"{verdict.problem} Give read_dice the keywords of a reading:", *ways])
        )
    if verdict.problem:
        raise verdict.problem
    return verdict.dice


def _places(given: Sequence[str], table: Table) -> tuple[str, ...]:
    known = [row.place for row in table.rows] + [f"column {at}" for at in slots_of(table.rows)]
    if not isinstance(given, list | tuple) or any(place not in known for place in given):
        raise DiceError('Give a list of rows and columns that the table has, as in ["column 5"].')
    return tuple(given)


def _keywords(choices: Choices) -> str:
    given = {key: value for key, value in asdict(choices).items() if value not in (None, ())}
    return ", ".join(f"{k}={list(v) if isinstance(v, tuple) else v!r}" for k, v in given.items())


def read_table(source: str | bytes) -> Table:
    if isinstance(source, bytearray | memoryview):
        source = bytes(source)
    if not isinstance(source, str | bytes):
        raise DiceError("Give the dice as text, or as a file's bytes: path.read_bytes().")
    if len(source) > limits.MAX_FILE_BYTES:
        raise TooLargeError(
            f"This is larger than the limit of {limits.MAX_FILE_BYTES // 10**6} MB. "
            "Keep only the names and faces."
        )
    if len(source) > _LONG_TEXT:
        budget.open_ended()
    if isinstance(source, str):
        return text_table(source)
    return workbook_table(source) if source.startswith(SIGNATURES) else text_table(decoded(source))


def judged(table: Table, choices: Choices) -> Verdict:
    if sum(len(text) + 1 for row in table.rows for text in row.texts) > _LONG_TEXT:
        budget.open_ended()
    (_, verdict), *others = islice(_tries(table, choices, []), _MOST_TRIES)
    found: list[DiceSet] = []
    for labels, other in others:
        if other.dice and other.dice not in found and len(found) < _MOST_READINGS:
            found.append(other.dice)
            sample = "; ".join(
                f"{name}: {', '.join(map(str, faces_of(one)))}" for name, one in other.dice.items()
            )
            verdict.readings.append(
                Reading(joined(labels), other.shape.choices, shortened(sample, 80))
            )
    if isinstance(verdict.problem, Doubt):
        # Where no reading works, what stops them is the more useful thing to know.
        faults = [one.problem for _, one in others if not isinstance(one.problem, Doubt)]
        verdict.problem = DiceError(str(verdict.problem)) if found or not faults else faults[0]
    return verdict


def _tries(
    table: Table, choices: Choices, labels: list[str]
) -> Iterator[tuple[list[str], Verdict]]:
    verdict = Verdict(Shape(choices))
    try:
        verdict.dice = _dice(table, verdict.shape)
        verdict.read_back = _read_back(
            verdict.dice, [*table.other_sheets, *verdict.shape.left_out.values()]
        )
    except DiceError as error:
        verdict.problem = error
    yield labels, verdict
    for label, changes in verdict.problem.options if isinstance(verdict.problem, Doubt) else ():
        if (chosen := choices.with_(**changes)) != choices:
            yield from _tries(table, chosen, [*labels, label])


def _dice(table: Table, shape: Shape) -> dict[str, Distribution]:
    out = shape.left_out = {place: place for place in shape.choices.leave_out}
    rows = [
        replace(row, cells=cells)
        for row in table.rows
        if row.place not in out
        if (cells := {at: text for at, text in row.cells.items() if f"column {at}" not in out})
    ]
    header, body = header_and_body(rows, shape)
    if not body:
        return assembled([])
    lines, headings = laid_out(header, body, shape)
    if len(lines) > 2 * limits.MAX_SET_DICE:  # comparing so many lines would be slow
        limits.whole_number(len(lines), "The number of dice in a set", 1, limits.MAX_SET_DICE)
    widest = max((len(line.cells) for line in lines), default=0)
    check_size(widest, "cells to a die", 2 * limits.MAX_SET_FACES)
    lines = summaries.only_faces(lines, headings, shape)
    lines = summaries.only_dice(lines, shape, is_download=table.is_download)
    headed = sum(role_of(heading) is Role.FACE for heading in headings.values())
    if not table.is_download:
        lines = summaries.with_clear_names(lines, headed, shape)
    if not headed and shape.choices.cells != "counts":
        summaries.check_ends(lines, shape)
        summaries.check_lone_faces(lines, shape)
    return assembled(
        (line.place.capitalize(), unguarded(line.name), _faces(line, headings, shape))
        for line in lines
    )


def _faces(line: Line, headings: Mapping[int, str], shape: Shape) -> list[int]:
    faces: list[int] = []
    for slot, text in line.cells.items():
        where = f"Row {slot}" if shape.by_column else line.place.capitalize()
        if shape.choices.cells == "counts":
            times = limits.whole_number(
                read_face(text, where), f"{where}: a count", 0, limits.MAX_SET_FACES
            )
            faces += [read_face(headings.get(slot, ""), where)] * times
        elif len(line.cells) > 1:
            faces.append(read_face(text, where))
        else:  # a line's one cell can hold all of its faces
            digits = list(text) if shape.choices.cells == "digits" else [text]
            faces += [read_face(face, where) for face in listed_in(text) or digits]
    return faces


def _read_back(dice: DiceSet, left_out: list[str]) -> str:
    """The odd ones out are named, since a stray or a missing number shows there."""
    sizes = Counter(one.total for one in dice.values())
    ((usual, share),) = sizes.most_common(1)
    odd = [f"{name} has {d.total}" for name, d in dice.items() if d.total != usual or share == 1]
    faces = counted(usual, "face")
    if len(sizes) > 1:
        faces = f"{min(sizes)} to {max(sizes)} faces ({joined(_first_few(odd))})"
    rest = f"; left out: {', '.join(_first_few(left_out))}" if left_out else ""
    return f"{counted(len(dice), 'die', 'dice')} of {faces}{rest}."


def _first_few(parts: list[str]) -> list[str]:
    if len(parts) <= _MOST_NAMED + 1:
        return parts
    return [*parts[:_MOST_NAMED], f"{len(parts) - _MOST_NAMED:,} more"]
