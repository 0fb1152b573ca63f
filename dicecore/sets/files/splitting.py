"""From text to rows of cells. A line is a die as people type it, or a row of a CSV."""

import csv
import json
import re
from contextlib import suppress

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.sets.files.cells import SAVE_AS, Row, Split, Table, check_size, row_of
from dicecore.sets.files.faces import listed_in, looks_numeric
from dicecore.sets.files.headings import Role, role_of, says

_SEPARATORS = "\t;,|"
_DOCUMENT = re.compile(r"%PDF-|\{\\rtf|\s{0,99}<(?:\?xml|!doc|html|table)", re.I)
# Excel's hint, a rule under a header, and Markdown's fence.
_DECORATION = re.compile(r"\"?sep=.\"?\s*|(?=.*(?:\||--|==))[-|:+=\s]+|```\w*\s*")
_BULLET = re.compile(r"^\s*+(?:[*•>]|(?:[-+]|[0-9]{1,2}[.)])(?= ++[^-+\d]))\s++")
# Markdown's emphasis, but not where it is a CSV's whole cell.
_BOLD = re.compile(r"(?<![\w*])(\*\*?+|__|`)([^*_`|]{1,200}+)\1(?![,;\t]\S)")
_QUOTED_CELL = re.compile(r'(?<![^\n,;\t]) ?"(?:[^"]|""){0,999}"(?![^\n,;\t])')
_DOWNLOAD = re.compile(r'"Name"(?:,"Face \d+")++(?:\n"(?:[^"\n]|"")++"(?:,-?\d++)++)++\n?')
# Bounded and possessive, so that a long run of spaces can't make them slow.
_COLON = re.compile(
    r"([^\"\t;,:|][^\t;,:=]{0,200}+)[:=]\s*+([-+\u2212]?[0-9].*)"
    r"|\s*+([0-9]{1,3})[.)] ++(?![0-9]++\.(?![0-9]))([-+]?[0-9].*)"
)
_BRACKETED = re.compile(
    r"""(?:("(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+'|[^][(){}\t,;|:="\n]{1,200}+) *+[:=]? *+)?"""
    r"[\[({]\s*+([-+\u2212]?[0-9][-+\u22120-9.,;\s]*+)[\])}]"
)
_BETWEEN_LISTS = re.compile(r"[\])},;\s]*+(?:(?:\w++ *+= *+)?[\[({](?!\s*+[-+\u2212\d])\s*+)*+")
_NAME_AND_LIST = re.compile(r'([^"\t;,|]{1,200}+)([\t;,|])([^\t;,|].*)')
_TIME = re.compile(r"\S \d\d?:\d\d(?::\d\d)?(?: ?[A-Za-z]{1,4})?$")


def text_table(text: str) -> Table:
    text = _tidied(text)
    lines = {
        number: line.rstrip(" \t,;")
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t,;"') and not _DECORATION.fullmatch(line)
    }
    _check_size(list(lines.values()))
    if lists := _lists("\n".join(lines.values())):
        return Table(lists)
    lines = {number: _without_markdown(line) for number, line in lines.items()}
    rows = {number: _typed(number, line) for number, line in lines.items()}
    rest = {number: line for number, line in lines.items() if rows[number] is None}
    separator = _separator(list(rest.values()))
    rows |= {number: _separated(number, line, separator) for number, line in rest.items()}
    filled = [row for row in rows.values() if row and row.cells]
    return Table(_spaced(filled), is_download=bool(_DOWNLOAD.fullmatch(text)))


def _tidied(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", re.sub("[\ufeff\u200b]", "", text).rstrip("\0\x1a"))
    if _DOCUMENT.match(text):
        raise DiceError(f"This is a PDF, a web page or another document, not a table. {SAVE_AS}")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        row = 1 + text.count("\n", 0, control.start())
        raise DiceError(
            f"This is not text or a workbook: row {row} has a control character. {SAVE_AS}"
        )
    return _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)


def _check_size(lines: list[str]) -> None:
    check_size(len(lines), "rows")
    check_size(max((max(map(line.count, _SEPARATORS)) for line in lines), default=0), "columns")
    most_words = 2 * limits.MAX_TABLE_LINES  # of one line; counting more would be slow
    words = [len(line.split(None, most_words)) for line in lines]
    check_size(max(words, default=0), "words in a row", most_words)
    cells = sum(words) + sum(line.count(mark) for line in lines for mark in ",;|")
    check_size(cells, "cells", limits.MAX_TEXT_CELLS)


def _without_markdown(line: str) -> str:
    return line if line.startswith('"') else _BOLD.sub(r"\2", _BULLET.sub("", line))


def _lists(text: str) -> list[Row]:
    """The dice of `[[2, 4], [1, 6]]`, `{"Red": [4, 9]}` or `Red = (4, 9)`, if that is all of it."""
    rows: list[Row] = []
    at = 0
    while (gap := _BETWEEN_LISTS.match(text, at)) and gap.end() < len(text):
        if not (found := _BRACKETED.match(text, gap.end())):
            return []
        name, faces, at = _without_markdown(found[1] or ""), _faces_in(found[2]), found.end()
        if len(faces) == 1 and name and not re.search("[:=]", found[0]):
            return []  # as in the title `Club night (2026)`
        if name.startswith(('"', "'")):
            with suppress(ValueError):
                name = json.loads(name) if name[0] == '"' else name.strip("' ")
        rows.append(row_of(len(rows) + 1, [name, *faces], Split.BRACKET))
        check_size(len(rows), "rows")
    return rows


def _faces_in(text: str) -> list[str]:
    return text.split(next((mark for mark in ";,\t|" if mark in text), None))


def _typed(number: int, line: str) -> Row | None:
    if len(lists := _lists(line)) == 1:
        return Row(number, lists[0].cells, Split.BRACKET)
    if (found := _COLON.fullmatch(line)) and not _TIME.search(line):
        name, faces = filter(None, found.groups())
        return row_of(number, [name, *_faces_in(faces)], Split.COLON)
    if found := _NAME_AND_LIST.fullmatch(line):  # `Red; 4, 4, 9`
        name, mark, faces = found.groups()
        if mark not in faces and listed_in(faces.strip()) and not re.search(r"\d\s*$", name):
            return row_of(number, [name, faces])
    return None


def _separator(lines: list[str]) -> str:
    sample = _QUOTED_CELL.sub("name", "\n".join(lines[:40]))
    sample = "\n".join(line[:200] for line in sample.split("\n"))
    if not any(mark in sample for mark in _SEPARATORS):
        return ","
    from clevercsv import Detector

    dialect = Detector().detect(sample, delimiters=list(_SEPARATORS))
    return (dialect and dialect.delimiter) or "\0"  # with none, each line is one cell


def _separated(number: int, line: str, separator: str) -> Row:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        raise TooLargeError(f"Row {number} has a cell past the limit of 128 KB.") from None
    sure = separator in "\t|" or (line.lstrip().startswith('"') and ":" not in cells[0])
    return row_of(number, cells, Split.CELL if sure else Split.COMMA)


def _spaced(rows: list[Row]) -> list[Row]:
    """A line that is still one cell is a name and then numbers, or the header straight above."""
    has_table = any(len(row.cells) > 1 and not row.is_typed for row in rows)
    has_table |= any(looks_numeric(row.texts[0]) for row in rows if len(row.cells) == 1)
    spaced: list[Row] = []
    below = None
    for row in reversed(rows):
        text = row.texts[0]
        words = [word.strip() for word in _faces_in(text)]
        start = next((i for i, word in enumerate(words) if looks_numeric(word)), len(words))
        numbers = sum(map(looks_numeric, words))
        if has_table and not re.search(r"\d[\s,;|]++-?\d", text):
            numbers = min(numbers, 1)  # as in `Page 1 of 2`
        if len(row.cells) > 1 or len(words) < 2 or (text.startswith(("#", "//")) and numbers == 1):
            below = None
        elif numbers > 1 or (not has_table and re.fullmatch(r"-?(\d{1,3}|\d{5,})", words[-1])):
            name = [" ".join(words[:start])] if start else []
            split = Split.CELL if words == text.split() and ":" not in text else Split.COMMA
            row = below = row_of(row.number, name + words[start:], split)
        elif below:
            over_faces = role_of(below.texts[0]) is Role.FACE and not numbers
            heads = {Role.FACE, Role.TOTAL} & set(map(role_of, words)) or says("face", text)
            if over_faces or (heads and not numbers and len(words) >= len(below.cells)):
                row = row_of(row.number, words)
            below = None
        spaced.append(row)
    return spaced[::-1]
