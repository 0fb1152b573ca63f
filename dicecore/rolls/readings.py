"""Whose reading a roll gets, and who would read it otherwise.

A dialect that is given decides. Otherwise our own reading stands, unless the text names a source
and none of those that can read it agrees with us. What we can't read goes to the table tops, and
is answered if they agree.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
from dicecore.rolls.syntax.tree import Dice, Fault, Program, has_dice, walk
from dicecore.words import joined

_WORK_A_REPAIR = limits.EXTRA_WORK // 4
_SIGNED_DIE = re.compile(r"\s[-+]d")


@dataclass(frozen=True, slots=True)
class Reading:
    parsed: tuple[Parsed, ...]  # by each dialect that reads the roll this way
    roll: Distribution

    @property
    def whose(self) -> str:
        return joined([one.dialect.title for one in self.parsed])


class DisagreementError(NotationError):
    """Table tops read a roll in different ways."""

    ways: tuple[tuple[str, str, float], ...] = ()  # a dialect's id, whose way it is, and its mean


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
        if not _may_be_from(chosen, pasted):
            remark = f"{parsed.remark} It has {pasted.source}, which is not from {chosen.title}."
            parsed = replace(parsed, remark=remark.strip())
        return [parsed]
    try:
        own = _parsed(text, pasted, OWN)
    except NotationError as refusal:
        failures: list[NotationError] = []
        found = list(_by_table_tops(text, pasted, failures.append))
        if found and (pasted.source or not isinstance(refusal, UnclearError)):
            return found
        raise _most_telling(refusal, failures) from None
    # A word with no value may be one that a table top knows, as Dice Maiden does in `p +d20`.
    unknown = free_names(own.root).keys() - valued
    if unknown and (pasted.source or _SIGNED_DIE.search(pasted.plain)):
        return list(_by_table_tops(text, pasted)) or [own]
    if not pasted.source:
        return [own]
    _refuse_rolled_sizes(own, text, pasted)
    return [own, *_by_table_tops(text, pasted)]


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
    return [one for one in _by_table_tops(text, pasted) if one.root not in roots]


def besides(text: str, main: Reading | None) -> list[Reading]:
    """The table tops' readings that differ from the main one."""
    readings, _ = _worked_out(rivals(text, main), text)
    return [reading for reading in readings if not (main and _alike(main.roll, reading.roll))]


def _refuse_rolled_sizes(own: Parsed, text: str, pasted: Pasted) -> None:
    for node in walk(own.root):
        if isinstance(node, Dice) and node.die and has_dice(node.die):
            raise UnclearError(
                f"Table tops roll the size of this die, and dicecore repeats the roll in brackets. "
                f"For ours, leave out {pasted.source}. For theirs, name the size, as in: "
                "let size = d6; 2d(size)",
                text,
                node.die_span,
            )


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
        return parse(text, pasted.plain, dialect)
    except Unreadable as stop:
        reason, span, repairs = hints.diagnose(text, stop.plain, stop.position, dialect)
        readable = [repair for repair in repairs if _is_readable(repair, dialect)]
        # Dice Maiden would take `2d6 d4` for a drop, where a + has as likely gone missing.
        after_a_roll = re.search(r"[0-9%f]", stop.plain[: stop.position])
        unclear = readable and after_a_roll and hints.NEW_TERM.match(stop.plain, stop.position)
        raise (UnclearError if unclear else UnreadableError)(reason, text, span, readable) from None


def _is_readable(text: str, dialect: Dialect) -> bool:
    with suppress(Unreadable, DiceError):
        return bool(parse(text, _unwrapped(text).plain, dialect))
    return False


def _may_be_from(dialect: Dialect, pasted: Pasted) -> bool:
    return not pasted.source or pasted.source.startswith(tuple(dialect.sources))


def _by_table_tops(
    text: str, pasted: Pasted, failed: Callable[[NotationError], None] = lambda _: None
) -> Iterator[Parsed]:
    """By those that the text may have come from."""
    for dialect in TABLE_TOPS.values():
        if _may_be_from(dialect, pasted):
            try:
                parsed = parse(text, pasted.plain, dialect, guessed=not pasted.source)
                if not drops_every_die(parsed.root):  # which nobody means: `2d6>2d4` is no drop
                    yield parsed
            except NotationError as refusal:
                failed(refusal)
            except (Unreadable, TooLargeError):
                continue


def _most_telling(own: NotationError, others: Sequence[NotationError]) -> NotationError:
    """A table top that got at least as far, and can name the cause, knows more than we do."""
    if isinstance(own, UnreadableError) and not own.suggestions:
        further = [other for other in others if other.span[1] > own.position]
        return min(further, key=lambda other: not isinstance(other, UnsupportedError), default=own)
    return next((other for other in others if isinstance(other, UnclearError)), own)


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
    """With our own refusal's cause and repairs, where we can see why they differ."""
    ways = tuple((r.parsed[0].dialect.id, r.whose, float(r.roll.mean)) for r in readings)
    listed = "; ".join(f"{whose}: an average of {round(mean, 2):g}" for _, whose, mean in ways)
    error = DisagreementError(
        f"Table tops read this in different ways. {listed}. Choose one.",
        text,
        (0, len(text)),
        [f"{id}: {text.strip()}" for id, _, _ in ways],
    )
    pasted = _unwrapped(text)
    try:
        _parsed(text, pasted, OWN)
    except UnreadableError:
        pass
    except NotationError as own:
        if own.suggestions and not pasted.source:
            error = DisagreementError(own.reason, text, own.span, own.suggestions)
    error.ways = ways
    return error
