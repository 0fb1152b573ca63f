"""From a workbook to its table.

A small file can stand for a huge one, so it is opened in a process that can be stopped.
"""

import io
import json
import re
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.exact import budget
from dicecore.sets.files.cells import SAVE_AS, Row, Table, check_size, quoted, row_of
from dicecore.sets.files.faces import holds_faces, value_of
from dicecore.sets.files.headings import Role, role_of
from dicecore.sets.files.splitting import text_table

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of XLSX and ODS; of XLS
_SCRIPT = Path(__file__).with_name("workbook_process.py")
_DAMAGED = f"This file is damaged, locked, far past the limits, or not a workbook. {SAVE_AS}"
_ONLY_DICE = "Copy only the dice into a new workbook."
# fastexcel reads such a cell as empty, in XLSX and in ODS.
_FORMULA_WITHOUT_RESULT = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*+><f\b[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
    rb"|<table:table-cell (?![^<>]*value-type)[^<>]*table:formula[^<>]*/>"
)


def workbook_table(data: bytes) -> Table:
    budget.open_ended()
    if data.startswith(SIGNATURES[0]):
        _check_parts(data)
    sheets, others = {}, {}
    for title, hidden, cells in map(json.loads, _opened(data).splitlines()):
        rows = (row_of(i, (cell or "" for cell in row)) for i, row in enumerate(cells, 1))
        if filled := [row for row in rows if row.cells]:
            sheets[title] = filled
            check_size(len(filled), "rows")
            check_size(max(len(row.cells) for row in filled), "columns")
        if filled or hidden:
            others[title] = f"the {'hidden sheet' if hidden else 'sheet'} {quoted(title)}"
    texts = {title: [t for row in rows for t in row.texts] for title, rows in sheets.items()}
    found = [title for title in sheets if any(map(holds_faces, texts[title]))]
    if len(found) > 1:
        raise DiceError(
            f"The sheets {quoted(found[0])} and {quoted(found[1])} both hold numbers. "
            "Keep only the sheet with the dice."
        )
    if not sheets:
        return Table([])
    title = (found or list(sheets))[0]
    del others[title]
    table = sheets[title]
    if not found and len(texts[title]) == len(table):
        # A spreadsheet that expects another separator opens a CSV with each line in one cell.
        lines = {row.number: row.texts[0].replace("\n", " ") for row in table}
        text = "\n".join(lines.get(i, "") for i in range(1, max(lines) + 1))
        table = list(text_table(text).rows)
    return Table(table, list(others.values()), title == "Dice" and _is_as_downloaded(table))


def _is_as_downloaded(rows: list[Row]) -> bool:
    """With our header, and no row of totals added since."""
    if len(rows) < 2 or rows[0].texts[:2] != ["Name", "Face 1"]:
        return False
    *above, last = (value_of(row.cells.get(2, "")) for row in rows[1:])
    is_total = role_of(rows[-1].cells.get(1, "")) in (Role.TOTAL, Role.BLANK)
    return not (is_total and len(above) > 1 and last == sum(above))


def _check_parts(data: bytes) -> None:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            size = sum(part.file_size for part in parts)
            check_size(size, "bytes, when unpacked,", limits.MAX_UNPACKED_BYTES)
            # A part can lie about its size, and only these two methods unpack a little at a time.
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
                raise DiceError(_DAMAGED)
            contents = [archive.open(part).read(part.file_size + 1) for part in parts]
    except DiceError:
        raise
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise DiceError(_DAMAGED) from None
    if formula := next(filter(None, map(_FORMULA_WITHOUT_RESULT.search, contents)), None):
        row = re.search(rb' r="[A-Z]+([0-9]+)"', formula[0])
        raise DiceError(
            f"{f'Row {int(row[1][:9])}: a' if row else 'A'} formula has no saved result. Type the "
            "number in its place, or open the file in a spreadsheet and save it again."
        )


def _opened(data: bytes) -> bytes:
    command = [sys.executable, "-P", str(_SCRIPT), str(limits.MAX_WORKBOOK_CELLS)]
    most_memory = min(limits.MAX_WORKBOOK_BYTES, budget.memory_limit())
    with TemporaryFile() as given, TemporaryFile() as written:
        given.write(data)
        given.seek(0)
        with subprocess.Popen(
            command, stdin=given, stdout=written, stderr=subprocess.DEVNULL
        ) as process:
            try:
                _watch(process, most_memory)
            finally:
                process.kill()
        if process.returncode == 1:
            raise DiceError(_DAMAGED)
        if process.returncode:  # past the limit of cells, stopped, or out of memory
            raise TooLargeError(
                f"This workbook is past the limit of {limits.MAX_WORKBOOK_CELLS:,} cells, counting "
                f"the empty ones before its last, or of {limits.MAX_WORKBOOK_SECONDS} seconds and "
                f"{most_memory / 1e6:.0f} MB to open. {_ONLY_DICE}"
            )
        written.seek(0)
        sheets = written.read(limits.MAX_FILE_BYTES + 1)
    check_size(len(sheets), "text", limits.MAX_FILE_BYTES)
    check_size(sum(map(sheets.count, b" ,;")) // 2, "cells", limits.MAX_TEXT_CELLS)
    return sheets


def _watch(process: subprocess.Popen[bytes], most_memory: float) -> None:
    """By the processor's time, so that a busy machine refuses no more than an idle one."""
    import psutil

    while process.poll() is None:
        with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
            watched = psutil.Process(process.pid)
            # On Windows, a virtual environment's Python starts the real one as its child.
            for one in [*watched.children(), watched]:
                seconds, memory = sum(one.cpu_times()[:2]), one.memory_info().rss
                if seconds > limits.MAX_WORKBOOK_SECONDS or memory > most_memory:
                    one.kill()
            process.wait(0.02)
