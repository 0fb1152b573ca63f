"""Evaluate the rolls or the program of a question once, for all of its views."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from dicecore import limits
from dicecore.anydice.programs import Run, run
from dicecore.exact import budget
from dicecore.exact.distribution import Distribution, held, memory_of
from dicecore.rolls.chosen_reading import Reading
from dicecore.rolls.readings import reading_of


@dataclass(frozen=True, slots=True)
class _Entry:
    result: Any
    rolls: Sequence[Distribution]
    receipt: budget.Receipt
    memory: float


T = TypeVar("T")
Key = tuple[str, str | None, tuple[tuple[str, int], ...]]  # a roll, its dialect and its values

_WHOLE_PROGRAM = "program"  # in a dialect's place
_BYTES_A_CHARACTER = 600  # of a roll, for its syntax tree
_latest: dict[Key, _Entry] = {}  # of the question at hand, however large
_recent: LRUCache[Key, _Entry] = LRUCache(limits.REMEMBERED_BYTES, lambda entry: entry.memory)
_lock = Lock()


def remembered(key: Key) -> Reading:
    """`reading_of`, at the same charge whether or not the work is done again."""
    text, dialect, values = key
    return _once(key, lambda: reading_of(text, dialect, dict(values)), lambda found: [found.roll])


def remembered_run(code: str) -> Run:
    make_room((key := (code, _WHOLE_PROGRAM, ()),))
    return _once(
        key, lambda: run(code), lambda ran: [d for one in ran.outputs if (d := one.distribution)]
    )


def _once(key: Key, work_out: Callable[[], T], rolls_in: Callable[[T], list[Distribution]]) -> T:
    with _lock:
        entry = _latest.get(key) or _recent.get(key)
    if entry:
        budget.charge(entry.receipt.work, entry.receipt.memory)
        for roll in entry.rolls:
            held(roll)
        return cast(T, entry.result)
    with budget.receipt() as receipt:
        result = work_out()
    rolls = rolls_in(result)
    memory = sum(map(memory_of, rolls)) + _BYTES_A_CHARACTER * len(key[0])
    with _lock:
        _latest[key] = _Entry(result, rolls, receipt, memory)
    return result


def make_room(wanted: tuple[Key, ...] = ()) -> None:
    """Forget all but a few small rolls, unless every wanted one is here.

    Large rolls must not lie outside the budget while others are worked out.
    """
    with _lock:
        if wanted and all(key in _latest or key in _recent for key in wanted):
            return
        for key, entry in _latest.items():
            if entry.memory <= _recent.maxsize:
                _recent[key] = entry
        _latest.clear()
