"""Tables as CSV and XLSX. No text in them can run as a formula.

A spreadsheet reads a CSV's 1/6 as a date. So fractions are given as numerators and denominators,
after the other columns. Only XLSX, where they stay text, holds the fractions themselves too.
"""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from dicecore import limits
from dicecore.display.parts import Decimals, Fractions, Label, Sheet, Table
from dicecore.errors import TooLargeError
from dicecore.exact import budget
from dicecore.words import kept_as_text

Row = Sequence[str | int]
Writer = Callable[[Sheet | Table], bytes]

_ROWS_AT_ONCE = 1_000
_QUICK_CELLS = 3_000  # a larger workbook is left to a worker
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Whole(str):
    """The heading of a column of digits, which may be too many for a number."""


def written(question: object, view: Callable[..., Sheet], write: Writer, *more: object) -> bytes:
    return write(view(question, *more))


def csv_bytes(sheet: Sheet | Table) -> bytes:
    file = bytearray(codecs.BOM_UTF8)  # Excel needs the mark to read UTF-8
    columns, rows = _widened(sheet, with_fractions=False)
    texts = [i for i, title in enumerate(columns) if type(title) is str]
    unwritten: Iterator[list[str | int]] = chain([[*columns]], rows)
    while some := list(islice(unwritten, _ROWS_AT_ONCE)):
        for row in some:
            for i in texts:
                if isinstance(cell := row[i], str):
                    row[i] = kept_as_text(cell)
        text = io.StringIO()
        csv.writer(text).writerows(some)
        file += text.getvalue().encode()
        if len(file) > limits.MAX_CSV_BYTES:
            raise TooLargeError(
                f"This file would be larger than the limit of {limits.MAX_CSV_BYTES // 10**6} MB. "
                "Use fewer rolls, smaller ones, or shorter names."
            )
    return bytes(file)


def xlsx_bytes(sheet: Sheet | Table) -> bytes:
    from openpyxl import Workbook

    columns, rows = _widened(sheet, with_fractions=True)
    most = limits.MAX_XLSX_CELLS // len(columns)
    listed = list(islice(rows, most + 1))  # a half-written workbook can't be dropped cleanly
    if len(listed) > most:
        raise TooLargeError(
            f"This has more cells than the limit of {limits.MAX_XLSX_CELLS:,}. Download it as CSV."
        )
    if len(listed) * len(columns) > _QUICK_CELLS:
        budget.open_ended()
    book = Workbook(write_only=True)
    page = book.create_sheet("Odds")
    page.append([_text_cell(page, title) for title in columns])
    for row in listed:
        page.append([_cell(page, title, cell) for title, cell in zip(columns, row, strict=True)])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _widened(
    sheet: Sheet | Table, *, with_fractions: bool
) -> tuple[list[str], Iterator[list[str | int]]]:
    exact = {i: title for i, title in enumerate(sheet.columns) if isinstance(title, Fractions)}
    kept = [i for i in range(len(sheet.columns)) if with_fractions or i not in exact]
    added = [
        _Whole(title.part(part))
        for title in exact.values()
        for part in ("numerator", "denominator")
    ]

    def widened(row: Row) -> list[str | int]:
        cells = [cell.whole if type(cell := row[i]) is Label else cell for i in kept]
        for i in exact:
            numerator, _, denominator = str(row[i]).partition("/")
            cells += (
                (numerator, denominator or "1") if numerator.lstrip("-").isdigit() else ("", "")
            )
        return cells

    return [*(sheet.columns[i] for i in kept), *added], map(widened, sheet.rows)


def _cell(page: Any, title: str, value: str | int) -> Any:
    if not isinstance(value, str) or not value:
        return None if value == "" else value
    if isinstance(title, _Whole) and len(value) <= limits.MAX_XLSX_DIGITS:
        return int(value)
    fits = isinstance(title, Decimals) and value[0] != "<" and (float(value) or value == "0")
    if fits:
        return float(value)
    too_long = len(value) > limits.MAX_XLSX_TEXT
    return _text_cell(page, "too long for a cell: see the CSV" if too_long else value)


def _text_cell(page: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(page, _NOT_IN_XML.sub(" ", text))
    cell.data_type = "s"  # else a leading = would make it a formula
    return cell
