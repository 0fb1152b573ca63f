"""Fields that take armies as they stand on the board. A link holds only those that attack."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dicecore import limits
from dicecore.questions.forms.fields import Link, Number, Text
from dicecore.questions.forms.reader import Reader
from dicecore.risk.campaigns import read_path
from dicecore.words import joined

_WHOLE = re.compile(r"(?<![\w.])-?[0-9]{1,20}(?![\w.])")


def _one_shifted(text: str, by: int) -> str:
    """What is no whole number stays as typed, to be refused."""
    with suppress(ValueError):
        if float(text).is_integer() and abs(float(text)) < limits.MAX_VALUE:
            return str(int(float(text)) + by)
    return text


def _all_shifted(text: str, by: int) -> str:
    return _WHOLE.sub(lambda number: str(int(number[0]) + by), text)


@dataclass(frozen=True, kw_only=True)
class Armies(Number):
    def spelled(self, link: Link, value: str) -> list[str]:
        return [_one_shifted(value, -1)]


@dataclass(frozen=True, kw_only=True)
class ArmiesInEach(Text):
    def spelled(self, link: Link, value: str) -> list[str]:
        return [_all_shifted(value, -1)]


def read_attackers(reader: Reader) -> int:
    key, most, label = "attackers", limits.MAX_ARMIES, "Armies in the attacking territory"
    on_board = _one_shifted(reader.get(key, "10"), 1)
    if on_board in ("0", "1"):
        reader.refuse(key, "One army stays behind, so a territory needs 2 to have 1 attacker.")
    attackers = reader.whole(key, label, 10, 1, most, what="The number of attackers")
    note = "" if key in reader.problems else f"{attackers:,} can attack, and 1 stays behind."
    reader.add(Armies(key=key, label=label, value=on_board, steps=range(2, most + 2), note=note))
    return attackers


def read_waves(reader: Reader) -> tuple[int, ...]:
    key, label = "waves", "Armies in each attacking territory, in order"
    text = reader.get(key, "5, 5")
    waves: Sequence[int] = ()
    with reader.checking(key):
        waves = read_path(text, "attackers")
    note = "One stays behind in each"
    note += f", so {joined([f'{armies:,}' for armies in waves])} attack." if waves else "."
    reader.add(ArmiesInEach(key=key, label=label, value=_all_shifted(text, 1), note=note))
    return tuple(waves)
