"""From the bytes of a text file to its text, whatever it was saved as."""

from dicecore.errors import DiceError
from dicecore.exact import budget
from dicecore.sets.files.cells import SAVE_AS

# What editors and spreadsheets save in. A few names are too little to tell rarer ones by.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 "
    "cp1251 cp1252 cp1253 cp1255 cp1256 cp932 cp949 big5hkscs gb18030"
).split()


def decoded(data: bytes) -> str:
    budget.open_ended()
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(1, len(data)))
    if found["encoding"] is None:
        raise DiceError(f"This file is not text or a workbook. {SAVE_AS}")
    return data.decode(found["encoding"], errors="replace")
