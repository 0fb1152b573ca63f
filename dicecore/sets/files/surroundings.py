"""Find a table's header and body among its titles, comments and footnotes."""

import re
from collections.abc import Sequence

from dicecore.sets.files.cells import Row, Split
from dicecore.sets.files.choices import Doubt, Shape
from dicecore.sets.files.faces import (
    could_be_counts,
    counts_up,
    is_shorthand,
    listed_in,
    looks_numeric,
    not_a_face,
)
from dicecore.sets.files.headings import Role, role_of, says

_TWO_SMALL_NUMBERS = re.compile(r"(?<![\w.:/-])-?[0-9]{1,3}[ ,;]{1,3}-?[0-9]{1,3}(?![\w.:/-])")
_RANGE = re.compile(r" ([0-9]{1,3}(?:[-–]|/[0-9]+/|\.\.| to )[-–/0-9]+)$")


def header_and_body(rows: Sequence[Row], shape: Shape) -> tuple[Row | None, list[Row]]:
    rows = [
        row
        for row in rows
        if not (_is_comment(row) and shape.leaves_out(row.place, f"the note {row.quoted}"))
    ]
    filled = [
        i for i, row in enumerate(rows) if _numbers_in(row) or row.place in shape.choices.keep
    ]
    if not filled:
        for row in rows:
            _check_has_no_range(row)
        return None, []
    header, start = _find_header(rows, filled[0], shape.choices.header)
    end = len(rows)
    while end - 1 > filled[-1] and _is_footnote(rows[end - 1], rows[end - 2]):
        end -= 1
    for i, row in enumerate(rows):
        if row is not header and not start <= i < end:
            if not header or row.number > header.number:
                _check_is_no_die(row, rows[max(0, i - 1) : i + 2], shape)
            if _TWO_SMALL_NUMBERS.search(" ".join(row.texts)) and not counts_up(row.texts):
                shape.ask([row.place], f": {row.quoted} could be a note or a die.", "a die")
            shape.leaves_out(row.place, f"the {'title' if i < start else 'note'} {row.quoted}")
    shape.header = header.number if header else None
    body = [row for row in rows if row is not header and row.place not in shape.left_out]
    return header, [row for row in body if not header or row.cells != header.cells]


def _numbers_in(row: Row) -> int:
    return sum(len(listed_in(cell)) or looks_numeric(cell) for cell in row.texts)


def _is_comment(row: Row) -> bool:
    return row.texts[0].startswith(("# ", "## ", "// ")) and _numbers_in(row) <= row.is_typed


def _is_footnote(row: Row, above: Row) -> bool:
    """A word or two straight under the dice is more likely a die that lacks its faces."""
    text = row.texts[0]
    if len(row.cells) > 1 or re.fullmatch(r"\D+ -?[0-9]{1,3}", text[:200]):
        return False
    return row.number > above.number + 1 or len(text.split()) > 3 or ": " in text


def _check_has_no_range(row: Row) -> None:
    """`My d6` is a title, and `Normal: d6` is an attempt at a die."""
    first, *rest = row.texts
    after_colon = first.replace("=", ":").partition(":")[2].strip()
    for cell in filter(is_shorthand, [after_colon, *rest, *_RANGE.findall(first[:200])]):
        raise not_a_face(cell, f"Row {row.number}")


def _check_is_no_die(row: Row, neighbours: Sequence[Row], shape: Shape) -> None:
    _check_has_no_range(row)
    touching = [other for other in neighbours if abs(other.number - row.number) == 1]
    if re.search(r": +\S", row.texts[0]) and any(other.split is Split.COLON for other in touching):
        question = f": {row.quoted} is written like a die, but has no list of whole numbers."
        shape.ask([row.place], question, "a die")


def _find_header(rows: Sequence[Row], first: int, wanted: bool | None) -> tuple[Row | None, int]:
    """The header, if there is one, and where the body starts. `first` is the first with numbers."""
    if wanted is False:
        return None, first
    # A title can hold one number, as in `Year, 2026`, so a header is sought past such rows.
    full = next((i for i, row in enumerate(rows) if _numbers_in(row) > 1), first)
    if known := [i for i in range(full) if _heads_faces(rows[i])]:
        header, start = rows[known[-1]], known[-1] + 1
        while start < len(rows) - 1 and _continues(header, rows[start]):
            start += 1
        return header, start
    for at in (first, full):
        if _is_numbered_header(rows[at], rows[at + 1 :], wanted):
            return rows[at], at + 1
    for at in (full, first):
        if at and not _numbers_in(rows[at - 1]) and _could_head(rows[at - 1], rows[at:]):
            return rows[at - 1], at
    if wanted:
        at = first - 1 if first and len(rows[first - 1].cells) > 1 else first
        return rows[at], at + 1
    return None, first


def _heads_faces(row: Row) -> bool:
    is_known = bool({Role.FACE, Role.FACES} & set(map(role_of, row.texts)))
    return is_known and len(row.cells) > 1 and not _numbers_in(row)


def _continues(header: Row, row: Row) -> bool:
    """As `, 1, 2, 3` does under a merged heading Faces, or a row of dashes."""
    merged = min(row.cells) > min(header.cells) and Role.FACE not in map(role_of, header.texts)
    return (merged and counts_up(row.texts)) or not re.search(r"\w", "".join(row.texts))


def _could_head(row: Row, body: Sequence[Row]) -> bool:
    """Over named rows, words that are too few for the columns are a title."""
    named = not any(looks_numeric(x.texts[0]) or role_of(x.texts[0]) is Role.FACE for x in body[:2])
    if len(row.cells) > 1:
        if named and role_of(row.texts[0]) is Role.UNKNOWN and not is_shorthand(row.texts[0]):
            _check_has_no_range(row)
        spans = len(row.cells) >= len(body[0].cells) - 1
        return spans or not named or Role.TOTAL in map(role_of, row.texts)
    (place,) = row.cells
    beside = [text for other in body for at, text in other.cells.items() if at != place]
    if not beside:
        return all(looks_numeric(other.texts[0]) or not _numbers_in(other) for other in body)
    return counts_up(beside) and all(max(other.cells) <= place for other in body)


def _is_numbered_header(row: Row, below: Sequence[Row], wanted: bool | None) -> bool:
    """A header such as `Side, 1, 2, 3` looks much like an ordinary die."""
    below = list(filter(_numbers_in, below))
    numbers = list(filter(looks_numeric, row.texts))
    if not below or row.is_typed or len(numbers) < 2 - says("name", row.texts[0]):
        return False
    corner = row.cells.get(min(min(other.cells) for other in (row, *below)), "")
    known = role_of(corner) in (Role.NAME, Role.FACES, Role.INDEX, Role.BLANK)
    named = not any(looks_numeric(other.texts[0]) for other in below)
    spans = max(row.cells) == max(max(other.cells) for other in below)
    tallied = not counts_up(numbers) or (known and could_be_counts([x.texts[1:] for x in below]))
    if tallied:  # then the numbers are the faces
        if not (known and named and len(set(numbers)) == len(numbers)):
            return False
    elif any(says("name", text) for text in row.texts) or (
        known and named and spans and corner.lower() not in ("die", "dice")
    ):
        return True
    elif not known and (not spans or says("face", corner) or len(numbers) < 3):
        return False
    if wanted:
        return True
    tally = [("a tally of faces", {"header": True, "cells": "counts"})] if tallied else []
    raise Doubt(
        f"Row {row.number}: {row.quoted} could be a header or a die.",
        *tally,
        (f"{row.place} is a header", {"header": True, "dice_in": "rows"}),
        (f"{row.place} is a die", {"header": False}),
    )
