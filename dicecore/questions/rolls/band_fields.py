"""Named bands of totals, as in `Miss: ..6, Partial: 7..9, Hit: 10..`."""

import re
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from dicecore import limits
from dicecore.errors import DiceError, TooLargeError
from dicecore.questions.forms.reader import Reader
from dicecore.questions.rolls.value_fields import TO, WHOLE
from dicecore.words import shortened

EXAMPLE = "Miss: ..6, Partial: 7..9, Hit: 10.."
_NAMED = re.compile(r"(.+):(.*)|([^0-9]*[^-+0-9.\s])\s+([-+0-9.].*)")
_ENDS_MID_NAME = re.compile(r":|\S\s+(?:\.\.-?[0-9]+|-?[0-9]+(?:\.\.|[-–+])[0-9]*)\s+\S")
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<low>(?P<high>{WHOLE}))",
        rf"(?P<low>{WHOLE}){TO}(?P<high>{WHOLE})",
        rf"(?P<low>{WHOLE})\s*(?:\.\.|\+|or more)(?P<high>)",
        rf"(?P<low>)(?:\.\.|<=)\s*(?P<high>{WHOLE})",
        rf"(?P<low>)(?P<high>{WHOLE})\s*(?:-|or less|or under)",
    )
]


@dataclass(frozen=True, slots=True)
class Band:
    name: str
    low: float  # both ends are included; they are whole, or infinite
    high: float


def read_bands(reader: Reader) -> tuple[Band, ...]:
    """From the lowest."""
    text = reader.text("bands", "Name the totals (optional)", "", hint=EXAMPLE)
    with reader.checking("bands"):
        limits.check_text(text, "list of bands", EXAMPLE, limits.MAX_ROLL_LENGTH)
        parts = [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]
        if len(parts) > limits.MAX_BANDS:
            raise TooLargeError(f"There can be at most {limits.MAX_BANDS} bands. Join some.")
        bands = sorted(map(_band, parts), key=lambda band: band.low)
        for lower, higher in pairwise(bands):
            if higher.low <= lower.high:
                raise DiceError(
                    f"“{lower.name}” and “{higher.name}” overlap. Put each total in one band."
                )
        if len({band.name for band in bands}) < len(bands):
            raise DiceError("Two bands have the same name. Give each its own.")
        return tuple(bands)
    return ()


def _band(text: str) -> Band:
    named = _NAMED.fullmatch(text[:200].replace("−", "-"))
    name, totals = (named[1] or named[3], named[2] or named[4] or "") if named else ("", "")
    ends = next(filter(None, (form.fullmatch(totals.strip()) for form in _FORMS)), None)
    if not ends or len(text) > 200:
        raise DiceError(
            f"“{shortened(text, 40)}” can't be read. Give each band a name and its totals, as in "
            f"{EXAMPLE}"
        )
    if _ENDS_MID_NAME.search(name):
        raise DiceError(
            f"“{shortened(text, 40)}” holds more than one band, or a name with totals in it. "
            f"Put commas between bands, as in {EXAMPLE}"
        )
    if len(name := " ".join(name.split())) > limits.MAX_NAME_LENGTH:
        raise TooLargeError(f"A band's name can have {limits.MAX_NAME_LENGTH} letters. Shorten it.")
    low, high = (
        int(ends["low"]) if ends["low"] else -inf,
        int(ends["high"]) if ends["high"] else inf,
    )
    if high < low:
        raise DiceError(f"A band starts with its lower end. Write {name}: {high}..{low}")
    return Band(name, low, high)
