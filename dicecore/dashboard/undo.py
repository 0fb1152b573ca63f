"""Undo, for any edit that takes a player's work away. questions/losses.py says which do."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from dicecore.dashboard import link
from dicecore.questions import losses
from dicecore.questions.forms.fields import Field, Link


@contextmanager
def offered(field: Field | None = None, *, by_hand: bool = False) -> Iterator[None]:
    """Around all that one tap, or one piece of typing, does to the link."""
    before = link.shared()
    yield
    _keep(losses.after_edit(_losses(), before, link.shared(), field, by_hand))


def note_arrival(left: Link) -> None:
    """A link from another page can replace what was `left` on this one."""
    _keep(losses.after_edit(_losses(), link.unprojected(left), link.shared()))


def bar() -> None:
    """frame.css floats it, and scripts/undo.js keeps it clear of the thumb."""
    place = st.container(key="undo", horizontal=True, vertical_alignment="center", gap="xsmall")
    _follow_the_address()
    if _losses():
        place.html(f'<p role="status">{escape(_losses()[-1].words)}</p>', width="stretch")
        place.button("Undo", key="undo-it", type="primary", on_click=_undo)
        place.button("Dismiss", key="undo-dismiss", type="tertiary", on_click=dismiss)


def dismiss() -> None:
    _keep(())


def _undo() -> None:
    if so_far := _losses():
        st.session_state["undone"] = link.opening(), (_key(), link.shared()), so_far
        _keep(losses.after_undo(so_far, link.shared()))
        link.replace(link.carried(so_far[-1].before))


def _follow_the_address() -> None:
    """Back, or a lost connection, can itself take back a loss, or the last Undo."""
    if undone := st.session_state.get("undone"):
        opening, where, so_far = undone
        if opening != link.opening() and where == (_key(), link.shared()):
            _keep(so_far)
            del st.session_state["undone"]
    while _losses() and _losses()[-1].before == link.shared():
        _keep(_losses()[:-1])


def _losses() -> losses.Losses:
    """They outlast a lost connection, and a look at another page."""
    kept: losses.Losses = st.session_state.get(_key(), ())
    return kept


def _keep(now: losses.Losses) -> None:
    st.session_state[_key()] = now


def _key() -> str:
    return f"losses on {st.session_state['page']}"
