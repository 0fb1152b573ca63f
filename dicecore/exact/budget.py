"""The work and memory that one request may use.

Each primitive charges the current budget, from its real operands, just before it runs. So a
request is walked once, and is refused at the first step that it can't pay for.
"""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from math import inf
from typing import ParamSpec, TypeVar

from dicecore import limits
from dicecore.errors import OverBudgetError

P = ParamSpec("P")
T = TypeVar("T")

FEWER_DICE = "Use fewer dice, or smaller ones."


class Unfinished(Exception):
    """A trial ran out. It is no refusal: the same request may fit the whole budget."""


class Searching(Unfinished):
    """A trial came to a search, which may take all the time that it is given."""


class Budget:
    __slots__ = ("_watched", "held", "limit", "memory", "peak", "seconds", "spent", "trial")

    def __init__(self, trial: float = inf, memory: float = inf) -> None:
        seconds, most_memory = _raised.get()
        self.trial, self.seconds = trial, seconds or limits.ABOUT_SECONDS
        self.memory = min(memory, most_memory or limits.MAX_BYTES)
        self.limit = limits.MAX_WORK * self.seconds / limits.ABOUT_SECONDS
        self.spent = self.held = self.peak = 0.0
        self._watched: dict[int, weakref.ref[object]] = {}

    def check(self, work: float, memory: float, cure: str) -> None:
        if self.spent + work > self.limit:
            raise OverBudgetError(
                f"This would take longer than the limit of about {self.seconds:,} seconds. {cure}"
            )
        if self.held + memory > self.memory:
            megabytes = round((self.memory + limits.INTERPRETER_BYTES) / 1e6, -1)
            raise OverBudgetError(
                f"This would need more memory than the limit of about {megabytes:.0f} MB. {cure}"
            )
        if self.spent + work > self.trial:
            raise Unfinished
        if self.held + memory > self.peak:
            self.peak = self.held + memory

    def hold(self, owner: object, memory: float) -> None:
        key = id(owner)

        def release(_: object) -> None:
            self.held -= memory
            del self._watched[key]

        if key not in self._watched:
            self.held += memory
            self._watched[key] = weakref.ref(owner, release)

    def close(self) -> None:
        self._watched.clear()


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)
_raised = ContextVar("raised", default=(0, 0))  # seconds and bytes; 0 for the usual limit


def _budget() -> Budget:
    """Outside any request, each step is a request of its own."""
    return _current.get() or Budget()


def charge(work: float, memory: float = 0, cure: str = FEWER_DICE) -> None:
    """Pay for work that is about to run, and that needs `memory` bytes while it does."""
    budget = _budget()
    budget.check(work, memory, cure)
    budget.spent += work


def expect(work: float, memory: float = 0, cure: str = FEWER_DICE) -> None:
    """Refuse now what later steps would be refused for. They still pay for themselves."""
    _budget().check(work, memory, cure)


def hold(owner: object, memory: float) -> None:
    """Count these bytes against every later step, for as long as `owner` lives."""
    _budget().hold(owner, memory)


def open_ended(kind: type[Unfinished] = Unfinished) -> None:
    """Declare work that can't be counted, and that has limits of its own. A trial ends here."""
    if _budget().trial < inf:
        raise kind


def memory_limit() -> float:
    return _budget().memory


def spent() -> float:
    return _budget().spent


@contextmanager
def request(*, trial: float = inf, memory: float = inf) -> Iterator[Budget]:
    """A fresh budget. With a `trial`, work past that much raises `Unfinished`.

    `memory` lowers the limit, for a small host.
    """
    budget = Budget(trial, memory)
    token = _current.set(budget)
    try:
        yield budget
    finally:
        _current.reset(token)
        budget.close()


@contextmanager
def raised_budget(*, seconds: int | None = None, megabytes: int | None = None) -> Iterator[None]:
    """Let each call inside this block take about so many seconds, or so many megabytes."""
    most_seconds, most_bytes = _raised.get()
    if seconds is not None:
        most_seconds = limits.whole_number(seconds, "seconds", 1, 10**9)
    if megabytes is not None:
        whole = limits.whole_number(megabytes, "megabytes", 100, 10**9) * 10**6
        most_bytes = whole - limits.INTERPRETER_BYTES
    token = _raised.set((most_seconds, most_bytes))
    try:
        yield
    finally:
        _raised.reset(token)


def budgeted(function: Callable[P, T]) -> Callable[P, T]:
    """Make a call one request, unless it is already part of one."""

    @wraps(function)
    def within_budget(*arguments: P.args, **keywords: P.kwargs) -> T:
        if _current.get():
            return function(*arguments, **keywords)
        with request():
            return function(*arguments, **keywords)

    return within_budget


@contextmanager
def at_most(work: float) -> Iterator[None]:
    """Within a request, refuse this part past so much work: for extras not worth a wait."""
    budget = _budget()
    whole, budget.limit = budget.limit, min(budget.limit, budget.spent + work)
    try:
        yield
    finally:
        budget.limit = whole


@dataclass(slots=True)
class Receipt:
    """What a result cost. Paying again on reuse keeps a verdict independent of any cache."""

    work: float = 0
    memory: float = 0


@contextmanager
def receipt() -> Iterator[Receipt]:
    budget, bill = _budget(), Receipt()
    before, held, peak = budget.spent, budget.held, budget.peak
    budget.peak = held
    try:
        yield bill
    finally:
        bill.work, bill.memory = budget.spent - before, budget.peak - held
        budget.peak = max(peak, budget.peak)
