"""A set as CSV, XLSX or text that `read_dice` gives back whole."""

import csv
import io
from contextlib import suppress

from dicecore.errors import DiceError
from dicecore.exact.distribution import Distribution, faces_of
from dicecore.sets.files.headings import GUARD, Role, role_of
from dicecore.sets.files.reading import read_dice
from dicecore.sets.named import DiceSet
from dicecore.words import kept_as_text


def guarded(name: str) -> str:
    """`read_dice` takes the apostrophe off again."""
    return GUARD + name if role_of(name) is Role.TOTAL else kept_as_text(name)


def _set_rows(dice: DiceSet) -> list[list[str | int]]:
    most = max(one.total for one in dice.values())
    header: list[str | int] = ["Name", *(f"Face {i}" for i in range(1, most + 1))]
    rows: list[list[str | int]] = [[guarded(name), *faces_of(one)] for name, one in dice.items()]
    return [header, *rows]


def set_csv(dice: DiceSet) -> bytes:
    out = io.StringIO()
    # Quoted names survive a spreadsheet that splits on semicolons.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(_set_rows(dice))
    return out.getvalue().encode("utf-8-sig")


def set_xlsx(dice: DiceSet) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.active.title = "Dice"
    for row in _set_rows(dice):
        book.active.append(row)
    for cell in book.active["A"]:
        cell.data_type = "s"  # else a name such as #N/A becomes an error value
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def set_text(dice: DiceSet) -> str:
    """The set as one would type it; in brackets or as CSV where that would be unclear."""
    for form in ("{}: {}", "{}: [{}]"):
        typed = "\n".join(form.format(name, face_list(one)) for name, one in dice.items())
        with suppress(DiceError):
            if _set_rows(read_dice(typed)) == _set_rows(dice):
                return typed
    return set_csv(dice).decode("utf-8-sig").replace("\r", "")


def face_list(one_die: Distribution, separator: str = ", ") -> str:
    return separator.join(map(str, faces_of(one_die)))
