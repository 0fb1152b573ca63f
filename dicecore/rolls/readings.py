"""Whose reading a roll gets, and who would read it otherwise.

A dialect that is given decides. Otherwise our own reading stands, unless the text names a source
and none of those that can read it agrees with us. What we can't read goes to the table tops, and
is answered if they agree. If one of those has a meaning that we lack, no other's stands in for it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import compress

from dicecore import limits
from dicecore.errors import (
    DiceError,
    NotationError,
    ProgramError,
    TooLargeError,
    UnclearError,
    UnreadableError,
    UnsupportedError,
)
from dicecore.exact import budget, cost
from dicecore.exact.distribution import Distribution
from dicecore.rolls.dialects import OWN, TABLE_TOPS, table_top
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.evaluation.evaluator import distribution_of
from dicecore.rolls.parsing import hints
from dicecore.rolls.parsing.parser import Parsed, Unreadable, parse
from dicecore.rolls.parsing.pasted import Pasted, is_program, unwrapped
from dicecore.rolls.programs import only_output, parsed_program
from dicecore.rolls.syntax.checks import drops_every_die
from dicecore.rolls.syntax.names import NO_VALUES, Values, checked_values, free_names
from dicecore.rolls.syntax.tree import Fault, Program, replaced
from dicecore.words import joined

_WORK_A_REPAIR = limits.EXTRA_WORK // 4
_DROP_OR_DIE = re.compile(r"(?<=\s)d[0-9]")
_LIMIT_OR_TEST = re.compile(r"d([0-9]{1,9})(?:rr?|!)[0-9]+([<>]=?|=)([0-9]{1,9})")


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


@budget.budgeted
def evaluate(
    text: str, dialect: str | None = None, values: Mapping[str, int] | None = None
) -> Distribution:
    """The exact distribution of a roll such as `4d6kh3 + 2`, as we or a `dialect` read it.

    `values` gives a number for each free name, as in `evaluate("d20 >= ac", values={"ac": 15})`.
    """
    return reading_of(text, dialect, checked_values(values)).roll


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


def as_read_by(dialect: Dialect, text: str, values: Values) -> Distribution:
    return distribution_of(_parsed(text, _unwrapped(text), dialect).root, text, values)


def candidates(text: str, dialect: str | None, valued: Iterable[str] = ()) -> list[Parsed]:
    """The readings that may be the roll's, ours first. Nothing is worked out."""
    with _working_repairs(dialect, dict.fromkeys(valued, 1)):
        return _candidates(text, dialect, valued)


def reading_of(text: str, dialect: str | None, values: Values = NO_VALUES) -> Reading:
    with _working_repairs(dialect, values):
        return _reading_of(text, dialect, values)


@contextmanager
def _working_repairs(dialect: str | None, values: Values) -> Iterator[None]:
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
    with suppress(DiceError), budget.request(), budget.at_most(_WORK_A_REPAIR):
        names = free_names(_candidates(repair, dialect, values)[0].root).keys() - values
        if all(_signs_beside(name, repair) <= _signs_beside(name, typed) for name in names):
            return bool(_reading_of(repair, dialect, {**dict.fromkeys(names, 1), **values}))
    return False


def _signs_beside(name: str, text: str) -> int:
    return len(re.findall(rf"[-+*/]\s*(?={name})|(?<={name})\s*[-+*/]", text.lower()))


def _candidates(text: str, dialect: str | None, valued: Iterable[str]) -> list[Parsed]:
    given = None if dialect is None else table_top(dialect)
    if _is_program(text):
        return [parsed_program(text)]
    pasted = _unwrapped(text)
    if chosen := TABLE_TOPS.get(pasted.dialect, given):
        parsed = _parsed(text, pasted, chosen)
        if chosen not in _sources_of(pasted):
            remark = f"{parsed.remark} It has {pasted.source}, which is not from {chosen.title}."
            parsed = replace(parsed, remark=remark.strip())
        return [parsed]
    try:
        own = _parsed(text, pasted, OWN)
    except NotationError as refusal:
        if isinstance(refusal, UnclearError) and not pasted.source:
            raise
        found, refusals = _by_table_tops(text, pasted)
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
    found, refusals = _by_table_tops(text, pasted)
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


def naming(dialect: Dialect, text: str) -> str:
    """The roll, as this table top reads it whatever is chosen."""
    return f"{dialect.id}: {text.strip()}"


def _reading_of(text: str, dialect: str | None, values: Values) -> Reading:
    first, *others = found = _candidates(text, dialect, values)
    if isinstance(first.root, Program):
        first, roll = only_output(first, first.root)
        return Reading((first,), roll)
    is_ours = first.dialect is OWN
    if not others or (is_ours and any(other.root == first.root for other in others)):
        return Reading((first,), distribution_of(first.root, text, values))
    readings, refusals = _worked_out(others if is_ours else found, text)
    if is_ours:
        with suppress(NotationError):
            own = distribution_of(first.root, text, values)
            if any(_alike(own, reading.roll) for reading in readings):
                return Reading((first,), own)
    if len(readings) == 1 and not refusals:
        return readings[0]
    raise refusals[0] if len(readings) < 2 else _disagreement(text, readings)


def rivals(text: str, main: Reading | None) -> list[Parsed]:
    """The table tops' readings that are put differently from the main one. Some may agree."""
    if _is_program(text) or (pasted := _unwrapped(text)).dialect:
        return []
    roots = [one.root for one in main.parsed] if main else []
    found = [one for one in _by_table_tops(text, pasted)[0] if one.root not in roots]
    # Roll20 writes cs>19 to colour a die, so cs>=4 with no sign of a source is not from there.
    is_a_count = not pasted.source and re.search("cs[<>]=", pasted.plain)
    return [one for one in found if not (is_a_count and one.dialect.id == "roll20")]


def lacked_meanings(text: str) -> list[str]:
    """What table tops make of a roll of ours, where that can't be worked out."""
    if _is_program(text) or (pasted := _unwrapped(text)).dialect:
        return []
    refusals = _by_table_tops(text, pasted)[1]
    return [one.reason for one in refusals if isinstance(one, UnsupportedError)]


def besides(text: str, main: Reading | None) -> list[Reading]:
    """The table tops' readings that differ from the main one."""
    readings, _ = _worked_out(rivals(text, main), text)
    return [reading for reading in readings if not (main and _alike(main.roll, reading.roll))]


def _is_program(text: object) -> bool:
    return isinstance(text, str) and is_program(text)


def _unwrapped(text: str) -> Pasted:
    limits.check_text(text, "roll", "3d6", limits.MAX_ROLL_LENGTH)
    try:
        return unwrapped(text)
    except Fault as fault:
        raise fault.in_text(text) from None


def _parsed(text: str, pasted: Pasted, dialect: Dialect) -> Parsed:
    try:
        parsed = parse(text, pasted.plain, dialect)
    except Unreadable as stop:
        reason, span, repairs = hints.diagnose(text, stop.plain, stop.position, dialect)
        # Dice Maiden would take `2d6 d4` for a drop, where a + has as likely gone missing.
        after_dice = re.search("d[0-9%f]", stop.plain[: stop.position])
        unclear = after_dice and _DROP_OR_DIE.match(stop.plain, stop.position)
        raise (UnclearError if unclear else UnreadableError)(reason, text, span, repairs) from None
    if dialect is OWN:
        _refuse_limit_or_test(text, pasted.plain)
    return parsed


def _refuse_limit_or_test(text: str, plain: str) -> None:
    if (found := _LIMIT_OR_TEST.search(plain)) and int(found[3]) <= int(found[1]):
        raise UnclearError(
            "This has two readings: Foundry takes the first number as how many dice at most, and "
            "the second as their face. With spaces, it compares the total. Choose one.",
            text,
            found.span(2),
            [naming(TABLE_TOPS["foundry"], text), replaced(text, found.span(2), f" {found[2]} ")],
        )


def _sources_of(pasted: Pasted) -> list[Dialect]:
    """The table tops that the text may have come from."""
    source = pasted.source
    return [one for one in TABLE_TOPS.values() if not source or source.startswith((*one.sources,))]


def _by_table_tops(text: str, pasted: Pasted) -> tuple[list[Parsed], list[NotationError]]:
    """The readings and refusals of those that the text may have come from."""
    found, refusals = [], []
    for dialect in _sources_of(pasted):
        try:
            found.append(parse(text, pasted.plain, dialect, known=bool(pasted.source)))
        except NotationError as refusal:
            refusals.append(refusal)
        except (Unreadable, TooLargeError):
            continue
    # Nobody means to drop every die: `2d6>2d4` is no drop.
    return [one for one in found if not drops_every_die(one.root)], refusals


def _worked_out(found: Sequence[Parsed], text: str) -> tuple[list[Reading], list[NotationError]]:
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
            if _alike(reading.roll, roll):
                readings[i] = replace(reading, parsed=(*reading.parsed, parsed))
                break
        else:
            readings.append(Reading((parsed,), roll))
    return readings, refusals


def _alike(a: Distribution, b: Distribution) -> bool:
    """Two ways of following explosions may differ by as much as they cut off."""
    if a is b:
        return True
    longest = max(a.total, b.total).bit_length()
    budget.charge(cost.conversions(3 * (len(a) + len(b)), longest))
    if not (slack := float(a.cut_off + b.cut_off)):
        return a.weights.keys() == b.weights.keys() and a == b
    ours, theirs = a.weights, b.weights
    gaps = (ours.get(x, 0) / a.total - theirs.get(x, 0) / b.total for x in ours.keys() | theirs)
    return all(abs(gap) <= slack + 1e-15 for gap in gaps)


def _disagreement(text: str, readings: Sequence[Reading]) -> NotationError:
    """Our own refusal's repairs stand for the readings that they give. The others come first."""
    averages = [(reading.whose, round(float(reading.roll.mean), 2)) for reading in readings]
    means = "; ".join(f"{whose}: an average of {mean:g}" for whose, mean in averages)
    reason, span = f"Table tops read this in different ways. {means}. Choose one.", (0, len(text))
    repairs: tuple[str, ...] = ()
    if own := _own_refusal(text):
        repairs = own.suggestions
        for repair in repairs:
            with suppress(DiceError), budget.at_most(_WORK_A_REPAIR):
                roll = as_read_by(OWN, repair, NO_VALUES)
                readings = [other for other in readings if not _alike(roll, other.roll)]
        if not readings:
            reason, span = own.reason, own.span
    ways = tuple((naming(r.parsed[0].dialect, text), r.whose, float(r.roll.mean)) for r in readings)
    error = DisagreementError(reason, text, span, [*(way[0] for way in ways), *repairs])
    error.ways = ways
    return error


def _own_refusal(text: str) -> NotationError | None:
    """Where the roll names no source, and our grammar can see why table tops differ."""
    pasted = _unwrapped(text)
    try:
        _parsed(text, pasted, OWN)
    except NotationError as refusal:
        return None if pasted.source or isinstance(refusal, UnreadableError) else refusal
    return None
