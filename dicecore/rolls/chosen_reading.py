"""Work out a roll's possible readings, and choose the one that stands.

Ours stands, unless the text names a source and none of those that can read it agrees with us.
What only table tops can read is answered if they agree.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dicecore import limits
from dicecore.display.numbers import amount
from dicecore.errors import DiceError, NotationError, UnreadableError
from dicecore.exact import budget
from dicecore.exact.closeness import alike
from dicecore.exact.distribution import Distribution
from dicecore.rolls.checked_trees import as_parsed_by
from dicecore.rolls.dialects import OWN, naming
from dicecore.rolls.evaluation.evaluator import distribution_of
from dicecore.rolls.parsing.parser import Parsed
from dicecore.rolls.parsing.pasted import unwrapped
from dicecore.rolls.programs import only_output
from dicecore.rolls.syntax.names import NO_VALUES, Values
from dicecore.rolls.syntax.tree import Program
from dicecore.words import joined

WORK_A_REPAIR = limits.EXTRA_WORK // 4


@dataclass(frozen=True, slots=True)
class Reading:
    parsed: tuple[Parsed, ...]  # by each dialect that reads the roll this way
    roll: Distribution

    @property
    def whose(self) -> str:
        return joined([one.dialect.title for one in self.parsed])


class DisagreementError(NotationError):
    """Table tops read a roll in different ways."""

    ways: tuple[tuple[str, str, float], ...] = ()  # a suggestion, whose way it is, and its mean


def chosen_reading(found: Sequence[Parsed], text: str, values: Values) -> Reading:
    first, *others = found
    if isinstance(first.root, Program):
        first, roll = only_output(first, first.root)
        return Reading((first,), roll)
    is_ours = first.dialect is OWN
    if not others or (is_ours and any(other.root == first.root for other in others)):
        return Reading((first,), distribution_of(first.root, text, values))
    readings, refusals = merged_readings(others if is_ours else found, text)
    if is_ours:
        with suppress(NotationError):
            own = distribution_of(first.root, text, values)
            if any(alike(own, reading.roll) for reading in readings):
                return Reading((first,), own)
    if len(readings) == 1 and not refusals:
        return readings[0]
    raise refusals[0] if len(readings) < 2 else _disagreement(text, readings)


def merged_readings(
    found: Sequence[Parsed], text: str
) -> tuple[list[Reading], list[NotationError]]:
    """Equal readings are merged."""
    readings: list[Reading] = []
    refusals: list[NotationError] = []
    for parsed in found:
        try:
            same = (r.roll for r in readings if any(parsed.root == one.root for one in r.parsed))
            roll = next(same, None) or distribution_of(parsed.root, text, NO_VALUES)
        except NotationError as refusal:
            refusals.append(refusal)
            continue
        for i, reading in enumerate(readings):
            if alike(reading.roll, roll):
                readings[i] = replace(reading, parsed=(*reading.parsed, parsed))
                break
        else:
            readings.append(Reading((parsed,), roll))
    return readings, refusals


def _disagreement(text: str, readings: Sequence[Reading]) -> NotationError:
    """Our own refusal's repairs stand for the readings that they give. The others come first."""
    means = "; ".join(f"{one.whose}: an average of {amount(one.roll.mean)}" for one in readings)
    reason, span = f"Table tops read this in different ways. {means}. Choose one.", (0, len(text))
    repairs: tuple[str, ...] = ()
    if own := _own_refusal(text):
        repairs = own.suggestions
        for repair in repairs:
            with suppress(DiceError), budget.at_most(WORK_A_REPAIR):
                roll = distribution_of(as_parsed_by(OWN, unwrapped(repair)).root, repair, NO_VALUES)
                readings = [other for other in readings if not alike(roll, other.roll)]
        if not readings:
            reason, span = own.reason, own.span
    ways = tuple((naming(r.parsed[0].dialect, text), r.whose, float(r.roll.mean)) for r in readings)
    error = DisagreementError(reason, text, span, [*(way[0] for way in ways), *repairs])
    error.ways = ways
    return error


def _own_refusal(text: str) -> NotationError | None:
    """Where the roll names no source, and our grammar can see why table tops differ."""
    pasted = unwrapped(text)
    try:
        as_parsed_by(OWN, pasted)
    except NotationError as refusal:
        return None if pasted.source or isinstance(refusal, UnreadableError) else refusal
    return None
