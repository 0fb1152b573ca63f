"""Turn a table into lines that may be dice, whose slots may be faces.

A table has two edges: its header, and a column of labels. One names the dice, and the other heads
their faces.
"""

from collections.abc import Mapping, Sequence

from dicecore.errors import DiceError
from dicecore.sets.files.cells import Line, Row, quoted, slots_of
from dicecore.sets.files.choices import Doubt, Option, Shape
from dicecore.sets.files.faces import (
    could_be_counts,
    counts_up,
    holds_faces,
    looks_numeric,
    value_of,
)
from dicecore.sets.files.headings import SUMMARIES, Role, is_serial, role_of, says

Headings = Mapping[int, str]
Columns = Mapping[int, list[str]]  # what each holds
_TALLY: Option = ("a tally of faces", {"dice_in": "columns", "cells": "counts"})


def laid_out(header: Row | None, body: Sequence[Row], shape: Shape) -> tuple[list[Line], Headings]:
    top = header.cells if header else {}
    columns = {
        at: [text for text in texts if role_of(text) not in (*SUMMARIES, Role.FACES)] or texts
        for at, texts in slots_of(body).items()
    }
    edge = _edge(top, columns, shape)
    shape.by_column = shape.choices.dice_in == "columns"
    if header and shape.choices.dice_in is None:
        shape.by_column = _dice_are_columns(header, edge, columns)
    if shape.by_column:
        return _by_column(top, body, edge or _tally_column(top, columns, shape), shape)
    if edge and top.get(edge) == "#" and counts_up(columns[edge]):
        edge = None
    if edge is None and top and not all(map(holds_faces, columns[min(columns)])):
        top = {at + 1: heading for at, heading in top.items()}  # it has no place for the names
    lines = []
    for row in body:
        first = min(row.cells)
        at = 1 if row.is_typed else edge or (0 if holds_faces(row.cells[first]) else first)
        cells = {slot: text for slot, text in row.cells.items() if slot != at}
        lines.append(Line(row.place, row.cells.get(at, ""), cells, row.split))
    return lines, {at: heading for at, heading in top.items() if at != edge}


def _edge(top: Headings, columns: Columns, shape: Shape) -> int | None:
    """The column that is headed as names; else the first of words; else one that numbers rows."""
    first = min(columns)
    if len({*top, *columns}) == 1 or shape.choices.names == "none":
        return None
    roles = {at: role_of(top.get(at, "")) for at in columns}
    counting = [at for at in columns if counts_up(columns[at])]
    wordy = [at for at in columns if not any(map(holds_faces, columns[at]))]
    wordy = [at for at in wordy if roles[at] not in (Role.FACE, Role.FACES, Role.NOTE)]
    if not top:
        numbered = wordy == [first + 1] and first in counting and len(columns[first]) > 1
        as_names = shape.choices.names == "cells" and all(map(looks_numeric, columns[first]))
        return first + 1 if numbered else first if as_names else None
    named = [at for at in columns if says("name", top.get(at, ""))]
    named += [at for at in wordy if roles[at] is Role.NAME] + wordy
    if {Role.FACE, Role.FACES} & set(roles.values()):
        named += [at for at in columns if roles[at] is Role.NAME]
    numbering = [at for at in counting if roles[at] is Role.INDEX]
    if first in counting and roles[first] in (Role.NAME, Role.FACES, Role.BLANK):
        numbering.insert(0, first)
    heads_names = roles[first] is Role.BLANK or first in counting
    if heads_names and not is_serial(top.get(first, "")) and Role.FACE in roles.values():
        numbering.insert(0, first)
    numbering = [at for at in numbering if f"column {at}" not in shape.choices.keep]
    return next(iter(named + numbering), None)


def _dice_are_columns(header: Row, edge: int | None, columns: Columns) -> bool:
    corner, labels = header.cells.get(edge or 0, ""), columns.get(edge or 0, [])
    over_numbers = [at for at in columns if at != edge and any(map(holds_faces, columns[at]))]
    top = [header.cells.get(at, "") for at in over_numbers]
    unknown = [text for text in top if role_of(text) in (Role.UNKNOWN, Role.FACE)]
    faces = [text for text in top if says("face", text)]
    serial = all(map(is_serial, unknown))
    if len({*header.cells, *columns}) == 1:
        return True
    if len(faces) > 1 or Role.FACE in map(role_of, faces) or any(map(looks_numeric, top)):
        return False
    if Role.FACES in map(role_of, top[edge is None :]):
        return False
    if edge and set(map(role_of, unknown)) == {Role.FACE}:
        return False
    if edge is None or counts_up(labels):
        if not (serial and (role_of(corner) is Role.NAME or Role.FACE in map(role_of, top))):
            return True
    elif not holds_faces(labels[0]) and (
        set(map(role_of, labels)) <= {Role.FACE, Role.FACES, *SUMMARIES}
        or {"top", "bottom"} <= set(map(str.lower, labels))
        or (says("face", corner) and not serial)
    ):
        return True
    elif (not unknown or any(map(is_serial, unknown))) and not says("face", corner):
        return False
    raise Doubt(
        f"Row {header.number}: the dice could be the rows or the columns.",
        ("dice in rows", {"dice_in": "rows"}),
        ("dice in columns", {"dice_in": "columns"}),
    )


def _by_column(
    names: Headings, body: Sequence[Row], edge: int | None, shape: Shape
) -> tuple[list[Line], Headings]:
    for row in body:
        if names and max(row.cells) > max(names):
            raise DiceError(
                f"Row {row.number} has {max(row.cells)} cells under {max(names)} names. For one "
                "die a column, name every column; for one die a row, remove the header."
            )
    held = {
        at: {row.number: row.cells[at] for row in body if at in row.cells}
        for at in sorted({*names, *slots_of(body)})
    }
    labels = held.pop(edge) if edge else {}
    if edge and shape.choices.cells != "counts" and any(map(looks_numeric, labels.values())):
        _tally_column(names, slots_of(body), shape, numbers_faces=True)
        words = f"the column {names[edge]}" if edge in names else "the row numbers"
        shape.leaves_out(f"column {edge}", words)
    return [Line(f"column {at}", names.get(at, ""), held[at]) for at in held], labels


def _tally_column(
    names: Headings, columns: Columns, shape: Shape, *, numbers_faces: bool = False
) -> int | None:
    """The first column could list faces, and the others how often each comes up."""
    first, *others = columns
    if not others or shape.choices.cells == "counts":
        return first if others else None
    heading, values = names.get(first, ""), list(map(value_of, columns[first]))
    tallied = could_be_counts([columns[at] for at in others]) and values == sorted(set(values))
    tallied |= role_of(names.get(others[0], "")) is Role.STATISTIC
    labelled = role_of(heading) in (Role.INDEX, Role.FACES) or counts_up(columns[first], least=3)
    if names and (tallied or says("value", heading) or (labelled and not numbers_faces)):
        question = f": {quoted(heading)} could be a die, or number the faces, or list them."
        shape.ask([f"column {first}"], question, "a die", _TALLY)
    return None
