"""What table tops make of a roll, where that differs from the reading that stands."""

import re

from dicecore.errors import (
    NotationError,
    UnsupportedError,
)
from dicecore.exact import budget
from dicecore.exact.closeness import alike
from dicecore.exact.distribution import Distribution
from dicecore.rolls.checked_trees import by_table_tops
from dicecore.rolls.chosen_reading import Reading, merged_readings
from dicecore.rolls.dialects import TABLE_TOPS
from dicecore.rolls.parsing.parser import Parsed
from dicecore.rolls.parsing.pasted import is_program, unwrapped
from dicecore.rolls.readings import reading_of


@budget.budgeted
def other_readings(text: str) -> dict[str, Distribution]:
    """By dialect, for those that accept the text and differ from `evaluate(text)`."""
    try:
        others = besides(text, reading_of(text, None))
    except NotationError:
        if not (others := besides(text, None)):
            raise
    found = {one.dialect.id: reading.roll for reading in others for one in reading.parsed}
    return {id: found[id] for id in TABLE_TOPS if id in found}


def besides(text: str, main: Reading | None) -> list[Reading]:
    """The table tops' readings that differ from the main one."""
    readings, _ = merged_readings(rivals(text, main), text)
    return [reading for reading in readings if not (main and alike(main.roll, reading.roll))]


def rivals(text: str, main: Reading | None) -> list[Parsed]:
    """The table tops' readings that are put differently from the main one. Some may agree."""
    if is_program(text) or (pasted := unwrapped(text)).dialect:
        return []
    roots = [one.root for one in main.parsed] if main else []
    found = [one for one in by_table_tops(pasted)[0] if one.root not in roots]
    # Roll20 writes cs>19 to colour a die, so cs>=4 with no sign of a source is not from there.
    is_a_count = not pasted.source and re.search("cs[<>]=", pasted.plain)
    return [one for one in found if not (is_a_count and one.dialect.id == "roll20")]


def lacked_meanings(text: str) -> list[str]:
    """What table tops make of a roll of ours, where that can't be worked out."""
    if is_program(text) or (pasted := unwrapped(text)).dialect:
        return []
    refusals = by_table_tops(pasted)[1]
    return [one.reason for one in refusals if isinstance(one, UnsupportedError)]
