"""From the text of a cell to the faces that it holds."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import nan

from dicecore.errors import DiceError
from dicecore.sets.files.cells import quoted

_NUMBER_LIKE = re.compile(r"[-+]?(?:[0-9][0-9.,']*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?%?")
_DATE = re.compile(r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{2,4}")
_WHOLE = re.compile(r"([-+]?[0-9]{1,30})(?:[.,](?!000$)0*)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,20})?[eE][-+]?[0-9]{1,2}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,30}(?:\.[0-9]*)?(?:[eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(?:[., ][0-9]{3})+")
# Several faces in few words: 1-6, 1 to 6, 4/4/9, 4x5, d6. A year keeps a date from matching.
_SHORTHAND = re.compile(
    r"-?[0-9]{1,3}(?: ?(?:[-/x×*]|\.\.\.?|to) ?-?[0-9]{1,3})+|[0-9]{0,2}d[0-9]{1,3}", re.I
)


def looks_numeric(cell: str) -> bool:
    """Meant as a number, whether or not it can be a face."""
    return bool(_NUMBER_LIKE.fullmatch(plain_number(cell))) and not _DATE.fullmatch(cell)


def plain_number(cell: str) -> str:
    """Without typographic forms, or the marks that make a spreadsheet hold a number as text."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("\u2212", "-").replace("\u2013", "-")
    return re.sub(r"""^'|^="(.*)"$""", r"\1", cell) if cell.startswith(("'", "=")) else cell


def read_faces(cells: Iterable[str], where: str) -> list[int]:
    return [read_face(cell, where) for cell in cells if cell]


def split_faces(text: str) -> list[str]:
    """The faces in a field that holds nothing else."""
    return re.split(r"[\s,;]+", text.strip())


def listed_in(cell: str) -> list[str]:
    """The numbers in a cell such as `4, 4, 9` or `[4 4 9]`; none if it is not such a list."""
    inner = cell[1:-1].strip() if cell[:1] + cell[-1:] in ("[]", "()", "{}") else cell
    mark = next((mark for mark in ";, " if mark in inner), None)
    if mark is None or (inner == cell and _is_one_number(cell)):
        return []
    parts = [part.strip() for part in inner.split(mark) if part.strip()]
    return parts if all(looks_numeric(part) and "," not in part for part in parts) else []


def _is_one_number(cell: str) -> bool:
    """`2,5` and `1 000` have a separator inside."""
    if cell.count(",") == 1 and " " not in cell and ";" not in cell:
        return True
    return bool(_THOUSANDS.fullmatch(cell) and re.search("[, ]0", cell))


def holds_faces(cell: str) -> bool:
    return looks_numeric(cell) or bool(listed_in(cell))


def is_shorthand(cell: str) -> bool:
    return bool(_SHORTHAND.fullmatch(plain_number(cell)))


def counts_up(cells: Sequence[str], least: int = 1) -> bool:
    """As row numbers do, from 0 or from 1."""
    numbers = list(map(value_of, cells))
    return len(cells) >= least and numbers in ([*range(len(cells))], [*range(1, len(cells) + 1)])


def could_be_counts(lines: Sequence[Sequence[str]]) -> bool:
    """As in a tally of dice of one size, where some die lacks some face."""
    counts = [list(map(value_of, line)) for line in lines]
    has_gaps = any(0 in one or len(one) < len(max(counts, key=len)) for one in counts)
    return has_gaps and len(counts) > 1 and len(set(map(sum, counts))) == 1


def value_of(cell: str) -> float:
    """For checking sums. What isn't a number equals nothing."""
    plain = plain_number(cell).replace(",", ".")
    return float(plain) if _DECIMAL.fullmatch(plain) else nan


def read_face(cell: str, where: str) -> int:
    plain = plain_number(cell)
    if whole := _WHOLE.fullmatch(plain):
        return int(whole[1])
    if _SCIENTIFIC.fullmatch(plain) and (value := Fraction(plain)).denominator == 1:
        return int(value)
    raise not_a_face(cell, where)


def not_a_face(cell: str, where: str) -> DiceError:
    if _THOUSANDS.fullmatch(plain_number(cell)):
        cause = "could be a decimal or a number in the thousands. Write it with no separator."
    elif listed_in(cell):
        cause = "is several numbers in the place of one. Put the same separator between all faces."
    elif is_shorthand(cell):
        cause = "is not one number. Write out every face, as in: 1, 2, 3, 4, 5, 6."
    elif looks_numeric(cell):
        return DiceError(
            f"{where}: the face {quoted(cell)} is not a whole number. "
            "Scale every face up until all are whole; who beats whom stays the same."
        )
    else:
        cause = "is not a number. Give one name, then only whole-number faces."
    return DiceError(f"{where}: {quoted(cell)} {cause}")
