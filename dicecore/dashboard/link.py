"""The page's one question: the session's link. The address, like the fields, is drawn from it.

On a slow network an edit can arrive with an address that lacks the edit before it. So the address
is read only when a page is opened, and after Back or Forward.
"""

import secrets
from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dicecore.questions import screen
from dicecore.questions.forms.fields import Link, edited
from dicecore.questions.screen import PROJECTOR
from dicecore.questions.visit import Visit

T = TypeVar("T")


def open_page(page: str) -> None:
    session, run = st.session_state, get_script_run_ctx()
    if session.get("page") != page or (run and run.is_history_navigation):
        # One write, since Streamlit may stop a run between any two.
        session["open"] = {"link": _address(), "opening": secrets.token_hex(4)}
        session["page"] = page
    elif state() != _address():
        st.query_params.from_dict(state())
    session["visit"] = visit().after(page, state())


def _address() -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def while_open(name: str, make: Callable[[], T]) -> T:
    """A value that lasts until the address is next read."""
    kept: T = st.session_state["open"].setdefault(name, make())
    return kept


def opening() -> str:
    """Differs each time that the address is read."""
    return while_open("opening", str)


def state() -> Link:
    return while_open("link", dict)


def edit(changes: Link) -> None:
    replace(edited(state(), changes))


def replace(link: Link) -> None:
    st.session_state["open"]["link"] = link


def visit() -> Visit:
    so_far: Visit = st.session_state.get("visit", Visit())
    return so_far


def is_projected() -> bool:
    return bool(screen.read(state()).question)


def carried(link: Link) -> Link:
    """Keys for a link to another page, on which the projector stays as it is."""
    return edited(link, {PROJECTOR: ["1"] * is_projected()})


def shared() -> Link:
    """Without the projector switch, since whoever follows the link is on their own screen."""
    return unprojected(state())


def unprojected(link: Link) -> Link:
    return edited(link, {PROJECTOR: []})
