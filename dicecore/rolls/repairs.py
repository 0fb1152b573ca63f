"""Try the repairs that a refusal suggests, so that every button leads to an answer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import compress

from dicecore.errors import (
    DiceError,
    NotationError,
    ProgramError,
)
from dicecore.exact import budget
from dicecore.rolls.chosen_reading import WORK_A_REPAIR, chosen_reading
from dicecore.rolls.possible_readings import possible_readings
from dicecore.rolls.syntax.names import Values, free_names


@contextmanager
def only_working_repairs(dialect: str | None, values: Values) -> Iterator[None]:
    """A refusal leaves with only those suggestions that evaluate."""
    try:
        yield
    except NotationError as refusal:
        works = [_works(new, refusal.text, dialect, values) for new in refusal.suggestions]
        refusal.suggestions = tuple(compress(refusal.suggestions, works))
        if isinstance(refusal, ProgramError):
            refusal.labels = tuple(compress(refusal.labels, works))
        raise


def _works(repair: str, typed: str, dialect: str | None, values: Values) -> bool:
    """A name may wait for its value, unless it is a word that the repair made part of a sum."""
    with suppress(DiceError), budget.request(), budget.at_most(WORK_A_REPAIR):
        found = possible_readings(repair, dialect, values)
        names = free_names(found[0].root).keys() - values
        if all(_signs_beside(name, repair) <= _signs_beside(name, typed) for name in names):
            return bool(chosen_reading(found, repair, {**dict.fromkeys(names, 1), **values}))
    return False


def _signs_beside(name: str, text: str) -> int:
    return len(re.findall(rf"[-+*/]\s*(?={name})|(?<={name})\s*[-+*/]", text.lower()))
