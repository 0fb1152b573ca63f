"""Take out of a grid what is no face or no die: totals, counts, numbering and notes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from dicecore.errors import DiceError
from dicecore.sets.files.cells import Line, Split, quoted, slots_of
from dicecore.sets.files.choices import Doubt, Option, Shape
from dicecore.sets.files.faces import counts_up, holds_faces, is_shorthand, listed_in, value_of
from dicecore.sets.files.headings import SUMMARIES, Role, is_serial, role_of, says

# Every version's downloads guard these names, so any other in one is a die.
_ALWAYS_GUARDED = ("total", "sum", "summe", "mean", "average", "avg")


def only_faces(lines: list[Line], headings: Mapping[int, str], shape: Shape) -> list[Line]:
    held = slots_of(lines)
    roles = {slot: role_of(headings.get(slot, "")) for slot in held}
    numbered = Role.FACE in roles.values()
    listing = [slot for slot in held if roles[slot] is Role.FACES]
    series = listing or any(is_serial(headings.get(slot, "")) for slot in held)
    faces, unclear = set(), []
    for slot, texts in held.items():
        role, heading, place = roles[slot], headings.get(slot, ""), shape.slot_place(slot)
        is_face = role is Role.FACE
        if role is Role.FACES:  # or else it says how many there are
            is_face = slot == listing[-1] and not numbered
        elif role is Role.BLANK:
            before_names = slot == min(held) < max(held) and slot + 1 not in {*held, *headings}
            is_face = shape.by_column or not (before_names and counts_up(texts))
            unclear += [place] if is_face and numbered else []
        elif role is Role.UNKNOWN or (role is Role.INDEX and says("face", heading)):
            is_face = any(holds_faces(text) or is_shorthand(text) for text in texts)
            is_odd = numbered or (series and not is_serial(heading))
            unclear += [place] if is_face and is_odd else []
        words = f"the {place.split()[0]} {heading[:40]}" if heading else "the row numbers"
        if is_face or not shape.leaves_out(place, words):
            faces.add(slot)
    if len(listing) == 1 and Role.UNKNOWN in map(roles.get, faces) and listing[0] in faces:
        unclear = [shape.slot_place(listing[0])]  # `Sides, a, b, c`
    shape.ask(unclear, " has numbers, but no heading that says they are faces.", "faces")
    kept = [replace(x, cells={s: t for s, t in x.cells.items() if s in faces}) for x in lines]
    for whole, line in zip(lines, kept, strict=True):
        if line.cells and role_of(line.name) not in SUMMARIES and not shape.by_column:
            _check_lines_up(whole, line, {s: r for s, r in roles.items() if s not in faces})
    return kept


def _check_lines_up(whole: Line, line: Line, others: Mapping[int, Role]) -> None:
    """In a row that is too long or too short, a face changes places with a total or a count."""
    count = sum(len(listed_in(text)) or 1 for text in line.texts)
    for slot, role in others.items():
        text = whole.cells.get(slot, "")
        miscounted = role is Role.FACES and holds_faces(text) and value_of(text) != count
        too_short = not text and _is_summary(line.texts[::-1])
        too_long = text and min(line.cells) < slot < max(line.cells)
        if miscounted or (role is Role.TOTAL and (too_short or too_long)):
            raise DiceError(
                f"{line.place.capitalize()}: the faces don't agree with column {slot}. "
                "Give every face a heading, and leave unused cells empty."
            )


def with_clear_names(lines: list[Line], headed: int, shape: Shape) -> list[Line]:
    """In `A 6, 6, 2` the first 6 may be a face. `headed` is the number of headings of faces."""
    has_colons = any(line.split is Split.COLON for line in lines)
    ending = r"[:\s;,]+(-?[0-9]+(?: -?[0-9]+)*)|: +(.+)" + ("" if has_colons else r"(?<=: .)")
    ends = {
        line.place: (found[1], found[2] or found[3])
        for line in lines
        if line.split is Split.COMMA and shape.choices.names != "cells"
        if not 0 < headed <= len(line.cells)
        if (found := re.fullmatch(f"(.+?)(?:{ending})", line.name[:200]))
    }
    for stem in {stem for stem, _ in ends.values()}:  # `Die 1` and `Die 2` are a series
        series = [end for other, end in ends.values() if other == stem]
        if counts_up(series, 2) or (series == ["1"] and role_of(stem) is Role.NAME):
            ends = {place: end for place, end in ends.items() if end[0] != stem}
    sizes = {headed} if headed else {len(line.cells) for line in lines if line.place not in ends}
    clear = []
    for line in lines:
        stem, end = ends.get(line.place, ("", ""))
        faces = dict(enumerate(end.split(), -end.count(" "))) | dict(line.cells)
        if end and (shape.choices.names == "words" or not (headed or holds_faces(end))):
            line = replace(line, name=stem, cells=faces)
        elif end and (len(faces) in sizes or not (headed or len(line.cells) in sizes)):
            raise Doubt(
                f"{line.place.capitalize()}: in {quoted(line.name)}, the {end} could be a face or "
                "part of the name. A colon after the name settles it.",
                (f"{end} is a face", {"names": "words"}),
                (f"{end} is in the name", {"names": "cells"}),
            )
        clear.append(line)
    return clear


def _is_summary(texts: list[str]) -> bool:
    """The first is the sum of the others, or their mean."""
    first, *rest = map(value_of, texts)
    return len(rest) > 1 and (
        first == sum(rest) or (first * len(rest) == sum(rest) and len(set(rest)) > 1)
    )


def check_ends(lines: list[Line], shape: Shape) -> None:
    """With no heading to go by, a number at the end of every die could be about the die."""
    least = 2 if len(lines) > 1 else 4  # else it could fit by chance
    if not lines or any(len(x.cells) < least or x.split is Split.BRACKET for x in lines):
        return
    for end, step in ((min, 1), (max, -1)):
        counts = all(value_of(x.texts[::step][0]) == len(x.cells) - 1 > 3 for x in lines)
        if (counts and len(lines) > 1) or all(_is_summary(x.texts[::step]) for x in lines):
            place, *others = {shape.slot_place(end(line.cells)) for line in lines}
            if others:
                raise DiceError(
                    f"Each die's {'first' if step == 1 else 'last'} number could be a face, or the "
                    "sum, mean or count of its others. Remove it, or put the faces in brackets."
                )
            shape.ask(
                [place], " holds the sum, mean or count of each die's other numbers.", "faces"
            )
    unnamed = not any(line.name for line in lines) and not shape.by_column
    if unnamed and shape.choices.names is None and counts_up([x.texts[0] for x in lines], 2):
        raise Doubt(
            f"Column {min(lines[0].cells)} counts up, so it could name the dice or hold faces.",
            ("the first numbers are faces", {"names": "none"}),
            ("the first numbers are names", {"names": "cells"}),
        )


def check_lone_faces(lines: list[Line], shape: Shape) -> None:
    """One number could be a version, a count of sides, or faces with nothing between them."""
    lone = [line for line in lines if len(line.cells) == 1 and line.split is not Split.BRACKET]
    lone = [line for line in lone if re.fullmatch(r"-?\d{1,120}(\.0+)?", line.texts[0])]
    if not lone or shape.choices.cells:
        return
    question = f": {quoted(f'{lone[0].name} {lone[0].texts[0]}')} would be a die of one face."
    digits: list[Option] = [("each digit is a face", {"cells": "digits"})]
    digits = digits if any(len(line.texts[0]) > 1 for line in lone) else []
    if len(lone) == len(lines):
        one_each: Option = ("one face each", {"cells": "faces"})
        raise Doubt(f"{lone[0].place.capitalize()}{question}", *digits, one_each)
    if digits or not shape.by_column:
        shape.ask([line.place for line in lone], question, "a die", *digits)


def only_dice(lines: list[Line], shape: Shape, *, is_download: bool) -> list[Line]:
    def role(line: Line) -> Role:
        is_die = is_download and line.name.lower() not in _ALWAYS_GUARDED
        return Role.UNKNOWN if is_die or line.place in shape.choices.keep else role_of(line.name)

    def leave_out(line: Line) -> None:
        shape.leaves_out(line.place, f"the {line.place.split()[0]} {line.name}")

    for line in lines:
        if shape.by_column and role(line) is Role.NOTE and not any(map(holds_faces, line.texts)):
            leave_out(line)
    lines = [line for line in lines if line.place not in shape.left_out]
    last = list(takewhile(lambda line: role(line) in SUMMARIES, reversed(lines)))
    suspects = [line for line in lines if line in last or role(line) is Role.TOTAL]
    dice = [line for line in lines if line not in suspects]
    totals = [
        line
        for line in suspects
        if role(line) is Role.TOTAL and _sums_up(line, dice, means=line in last)
        if line in last or min(len(dice), len(line.cells)) > 1  # else it could fit by chance
    ]
    for line in totals + (last if totals else []):
        leave_out(line)
    if dice and (unclear := [line for line in suspects if line.place not in shape.left_out]):
        question = f": {quoted(unclear[0].name)} could be a summary or a die."
        shape.ask([line.place for line in unclear], question, "a die")
    kept = [line for line in lines if line.place not in shape.left_out]
    could_sum = len(kept) > 2 and len(kept[-1].cells) > 1 and kept[-1].split is not Split.BRACKET
    if could_sum and not is_download and _sums_up(kept[-1], kept[:-1], means=False):
        shape.ask([kept[-1].place], " is the sum of the other dice.", "a die")
    return kept


def _sums_up(line: Line, dice: Sequence[Line], *, means: bool) -> bool:
    """Every cell is the sum of its slot, or every cell is the mean, to the digits shown."""
    held = slots_of(dice)
    is_sum = bool(held) and held.keys() <= line.cells.keys()
    is_mean = is_sum and means
    for slot, text in line.cells.items():
        faces = list(map(value_of, held.get(slot, [])))
        error = 0.501 / 10 ** min(len(text.replace(",", ".").partition(".")[2]), 6)
        is_sum &= value_of(text) == sum(faces)
        is_mean &= bool(faces) and abs(value_of(text) - sum(faces) / len(faces)) <= error
    return is_sum or is_mean
