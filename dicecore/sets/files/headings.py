"""The words that people put over a column, or before a row, and what each says of it."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    NAME = auto()
    FACE = auto()  # one of several: Face 1
    FACES = auto()  # all of them, or how many there are
    INDEX = auto()
    TOTAL = auto()  # a sum or a mean, which can be checked
    STATISTIC = auto()
    NOTE = auto()
    BLANK = auto()
    UNKNOWN = auto()


SUMMARIES = (Role.TOTAL, Role.STATISTIC)
_FACE = "(?:face|side|value|seite|wert|cara|lado|faccia)"
_FACES = "(?:faces|sides|values|seiten|werte|caras|lados|facce)"
_NUMBER = "(?:#|no|nr|num|number)"
_OF = rf"(?: (?:of )?(?:{_FACE}|{_FACES}|pips|roll|score))?"
_PATTERNS = {
    Role.NAME: r"(?:(?:die|dice|player) ?)?names?|dice|die|label|colou?r|player|team"
    r"|würfel|nom|dé|nombre|dado",
    Role.FACE: rf"(?:(?:{_FACE}|{_FACES}) ?{_NUMBER}?|{_NUMBER}|[fs])? ?[0-9]+(?: 0+)?"
    rf"|{_FACE} [a-z]|[0-9]+(?:st|nd|rd|th) {_FACE}",
    Role.FACES: rf"{_FACES}|{_FACE} (?:count|values)|(?:{_NUMBER}|n) ?(?:of )?{_FACES}",
    Role.INDEX: rf"(?:(?:die|dice|name) )?(?:{_FACE}|roll|row)(?: ?{_NUMBER})?"
    rf"|{_NUMBER}|index|idx|id|position|unnamed 0",
    Role.TOTAL: rf"(?:(?:grand|sub|{_FACE}|pip) ?)?"
    rf"(?:totals?|sums?|means?|averages?|avg|summe|gesamt|mittelwert|somme|moyenne|suma){_OF}",
    Role.STATISTIC: r"(?:min|max|minimum|maximum|median|range|variance|std|stdev|sd|counts?"
    rf"|weights?|std dev|standard deviation|ev|expected value|frequency|probability){_OF}",
    Role.NOTE: r"notes?|comments?|remarks?|description",
}
_ROLES = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}
_SAYINGS = {
    "name": r"^(?:(?:die|dice|player) ?)?names?$",  # nobody calls a die this, as they might Die
    "face": rf"^{_FACE}(?![a-z])",
    "value": r"^(?:(?:face )?values?|werte?|number|pips|augen|result)$",  # of the faces themselves
    "serial": r"^(?:.|top|bottom|left|right|front|back|first|second|third|one|two|three)$|[0-9]",
}

# What `writing.py` puts before a name that would be taken for a formula or a total.
GUARD = "'"


@lru_cache(maxsize=512)
def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", heading).lower()))


def role_of(heading: str) -> Role:
    if not heading:
        return Role.BLANK
    if len(heading) > 40 or heading.startswith(GUARD):
        return Role.UNKNOWN
    words = _words(heading)
    return next((role for role, known in _ROLES.items() if known.fullmatch(words)), Role.UNKNOWN)


def unguarded(name: str) -> str:
    bare = name.removeprefix(GUARD)
    return bare if bare.startswith(tuple("'=+-@")) or role_of(bare) is Role.TOTAL else name


def says(what: str, heading: str) -> bool:
    return bool(re.search(_SAYINGS[what], _words(heading[:40])))


def is_serial(heading: str) -> bool:
    """One of a series, as the headings of faces are: `a`, `Throw 2`, `Top`."""
    return says("serial", heading)
