"""A roll's syntax tree in one dialect: parsed, and then checked.

A page asks for the same tree for its fields, its answer and its remarks, so recent ones are kept.
They are shared: nothing changes a tree once it has been checked.
"""

import re
from copy import copy
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from dicecore import limits
from dicecore.errors import (
    DiceError,
    NotationError,
    TooLargeError,
    UnclearError,
    UnreadableError,
)
from dicecore.exact import budget
from dicecore.rolls.dialects import OWN, TABLE_TOPS, naming
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.parsing import hints
from dicecore.rolls.parsing.parser import Draft, Parsed, Unreadable, parse
from dicecore.rolls.parsing.pasted import Pasted
from dicecore.rolls.parsing.trailing_words import check_only_a_name
from dicecore.rolls.syntax import plain_words
from dicecore.rolls.syntax.checks import check_nesting, check_sizes, drops_every_die
from dicecore.rolls.syntax.tree import Fault, replaced

_DROP_OR_DIE = re.compile(r"(?<=\s)d[0-9]")
_LIMIT_OR_TEST = re.compile(r"d([0-9]{1,9})(?:rr?|!)[0-9]+([<>]=?|=)([0-9]{1,9})")
_KEPT_CHARACTERS = limits.MAX_ROLLS_SHOWN * limits.MAX_ROLL_LENGTH  # the most on one page
_LEAST_CHARACTERS = 50  # that an outcome counts as, for what it holds besides its text
_LONG_ROLL = 1_000  # characters; a page's own thread doesn't parse more for every table top


class _Outcome(NamedTuple):
    result: Parsed | DiceError | Unreadable
    characters: int


def as_parsed_by(dialect: Dialect, pasted: Pasted) -> Parsed:
    """Or else a refusal that says where, and what may stand there."""
    try:
        return _tree(pasted, dialect, known=True)
    except Unreadable as stop:
        text = pasted.text
        reason, span, repairs = hints.diagnose(text, stop.plain, stop.position, dialect)
        # Dice Maiden would take `2d6 d4` for a drop, where a + has as likely gone missing.
        after_dice = re.search("d[0-9%f]", stop.plain[: stop.position])
        unclear = after_dice and _DROP_OR_DIE.match(stop.plain, stop.position)
        raise (UnclearError if unclear else UnreadableError)(reason, text, span, repairs) from None


def by_table_tops(pasted: Pasted) -> tuple[list[Parsed], list[NotationError]]:
    """The readings and refusals of those that the text may have come from."""
    if len(pasted.plain) > _LONG_ROLL:
        budget.open_ended()
    found, refusals = [], []
    for dialect in sources_of(pasted):
        try:
            found.append(_tree(pasted, dialect, known=bool(pasted.source)))
        except NotationError as refusal:
            refusals.append(refusal)
        except (Unreadable, TooLargeError):
            continue
    # Nobody means to drop every die: `2d6>2d4` is no drop.
    return [one for one in found if not drops_every_die(one.root)], refusals


def sources_of(pasted: Pasted) -> list[Dialect]:
    """The table tops that the text may have come from."""
    source = pasted.source
    return [one for one in TABLE_TOPS.values() if not source or source.startswith((*one.sources,))]


def _tree(pasted: Pasted, dialect: Dialect, *, known: bool) -> Parsed:
    """`known` when the roll is known to be in this dialect."""
    result = _outcome(pasted, dialect, known).result
    if isinstance(result, Exception):
        raise copy(result)  # whoever catches it may change its suggestions
    return result


@cached(LRUCache(_KEPT_CHARACTERS, getsizeof=lambda kept: kept.characters), lock=Lock())
def _outcome(pasted: Pasted, dialect: Dialect, known: bool) -> _Outcome:
    result: Parsed | DiceError | Unreadable
    try:
        check_nesting(pasted.plain)
        result = _checked(parse(pasted.plain, dialect), pasted, dialect, known)
    except Fault as fault:
        result = fault.in_text(pasted.text)
    except (DiceError, Unreadable) as refusal:
        result = copy(refusal)  # without its traceback, which holds the parser's stack
    return _Outcome(result, max(len(pasted.text), _LEAST_CHARACTERS))


def _checked(draft: Draft, pasted: Pasted, dialect: Dialect, known: bool) -> Parsed:
    text, plain, end = pasted.text, draft.plain, draft.end
    if draft.words:
        check_only_a_name(plain, draft.words, known=known)
    if draft.advantage:
        plain_words.give_advantage(draft.root, draft.advantage)
    check_sizes(draft.root)
    root = dialect.finished(draft.root, text, plain)
    if dialect is OWN:
        _refuse_limit_or_test(text, pasted.plain)
    words = plain[end:].rstrip()
    name = text[end + len(words) - len(words.lstrip("! \t\u00a0")) : end + len(words)]
    return Parsed(dialect, root, name, dialect.remark(plain[:end]))


def _refuse_limit_or_test(text: str, plain: str) -> None:
    if (found := _LIMIT_OR_TEST.search(plain)) and int(found[3]) <= int(found[1]):
        raise UnclearError(
            "This has two readings: Foundry takes the first number as how many dice at most, and "
            "the second as their face. With spaces, it compares the total. Choose one.",
            text,
            found.span(2),
            [naming(TABLE_TOPS["foundry"], text), replaced(text, found.span(2), f" {found[2]} ")],
        )
