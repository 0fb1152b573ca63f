"""Ask for a view from a page, with progress shown while a worker has it."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dicecore import limits
from dicecore.dashboard.computing import worker
from dicecore.dashboard.computing.cached import worked_out
from dicecore.display.parts import Sheet
from dicecore.formats.spreadsheet import Writer, written
from dicecore.questions.description.page import Work

T = TypeVar("T")

_UNNOTICED = 0.25  # seconds of waiting that need no progress bar


def show_waits_in(slot: DeltaGenerator) -> None:
    st.session_state["waiting"] = slot


def now(view: Callable[..., T], *arguments: Any) -> T:
    return _with_progress(view, arguments, limits.ABOUT_SECONDS, "{}")


class PageWork(Work):
    """From the cache, or in the page on a small budget, or else in a worker."""

    report = staticmethod(worker.report)

    def __call__(self, view: Callable[..., T], *arguments: Any, seconds: int | None = None) -> T:
        if seconds is None:
            return now(view, *arguments)
        return _with_progress(view, arguments, seconds, f"{{}} (limit: {seconds} s)")


def later(make: "partial[bytes]") -> Callable[[], bytes]:
    """A download, made when it is asked for."""
    return partial(worked_out, make.func, *make.args)


def sheet_of(sheet: "partial[Sheet] | Sheet") -> Callable[[Writer], bytes]:
    """The same for a sheet, in whichever format is asked for."""
    if isinstance(sheet, Sheet):
        return lambda write: write(sheet)
    question, *more = sheet.args
    return lambda write: worked_out(written, question, sheet.func, write, *more)


def _with_progress(
    view: Callable[..., T], arguments: tuple[Any, ...], seconds: float, words: str
) -> T:
    slot = st.session_state["waiting"]
    drawn = False

    def draw(waited: float, stage: str) -> None:
        """Drawing is also where Streamlit stops a run that the visitor has moved on from."""
        nonlocal drawn
        if waited > _UNNOTICED:
            drawn = True
            share = waited / max(seconds, waited + 0.5)
            slot.progress(share, words.format(stage or "Working it out…"))

    try:
        return worked_out(view, *arguments, waiting=draw)
    finally:
        if drawn:
            slot.empty()
