"""Which dialects a roll may be written in, from its text alone. Nothing is worked out.

A dialect that is given decides. Otherwise our own reading comes first, and table tops are asked if
the text names a source or we can't read it. If one of those has a meaning that we lack, no other's
stands in for it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dicecore.errors import NotationError, UnclearError, UnreadableError, UnsupportedError
from dicecore.rolls.checked_trees import as_parsed_by, by_table_tops, sources_of
from dicecore.rolls.dialects import OWN, TABLE_TOPS, naming, table_top
from dicecore.rolls.parsing.parser import Parsed
from dicecore.rolls.parsing.pasted import is_program, unwrapped
from dicecore.rolls.programs import parsed_program
from dicecore.rolls.syntax.names import free_names


def possible_readings(text: str, dialect: str | None, valued: Iterable[str]) -> list[Parsed]:
    given = None if dialect is None else table_top(dialect)
    if is_program(text):
        return [parsed_program(text)]
    pasted = unwrapped(text)
    if chosen := TABLE_TOPS.get(pasted.dialect, given):
        parsed = as_parsed_by(chosen, pasted)
        if chosen not in sources_of(pasted):
            remark = f"{parsed.remark} It has {pasted.source}, which is not from {chosen.title}."
            parsed = replace(parsed, remark=remark.strip())
        return [parsed]
    try:
        own = as_parsed_by(OWN, pasted)
    except NotationError as refusal:
        if isinstance(refusal, UnclearError) and not pasted.source:
            raise
        found, refusals = by_table_tops(pasted)
        if found or pasted.source or isinstance(refusal, UnreadableError):
            _refuse_stand_ins(found, refusals)
        if found:
            return found
        # A table top that got further, and can name the cause, knows more than we do.
        further = (other for other in refusals if other.span[1] > refusal.position)
        is_vague = isinstance(refusal, UnreadableError) and not refusal.suggestions
        raise (next(further, refusal) if is_vague else refusal) from None
    if not pasted.source:
        return [own]
    found, refusals = by_table_tops(pasted)
    _refuse_stand_ins(found, refusals)
    # Table tops have no free names: what they can read is theirs, as Dice Maiden's `p +d20` is.
    return found if found and free_names(own.root).keys() - valued else [own, *found]


def _refuse_stand_ins(found: Sequence[Parsed], refusals: Iterable[NotationError]) -> None:
    """Where one table top's meaning can't be given, the others' are only offered."""
    for refusal in refusals:
        if isinstance(refusal, UnsupportedError | UnclearError):
            others = [naming(one.dialect, refusal.text) for one in found]
            refusal.suggestions = (*refusal.suggestions, *others)
            raise refusal from None
