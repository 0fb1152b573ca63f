"""Tie a widget to a field: it shows the field's value, and its edits go to the link."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from dicecore.dashboard import link, undo
from dicecore.dashboard.computing.cached import worked_out
from dicecore.questions.dice_in_play import house_of, sparing_the_game
from dicecore.questions.forms.fields import Field


def store(field: Field, value: object, *, by_hand: bool = False) -> None:
    """For callbacks. `by_hand` is for the field's own widget, as opposed to a button."""
    with undo.offered(field, by_hand=by_hand):
        _edit(field, value)


def store_together(edits: Iterable[tuple[Field, object]]) -> None:
    """One Undo takes them all back."""
    with undo.offered():
        for field, value in edits:
            _edit(field, value)


def _edit(field: Field, value: object) -> None:
    changes = field.changes(link.state(), value) | link.visit().brought_back(field.key, value)
    link.edit(sparing_the_game(link.state(), changes, partial(worked_out, house_of)))


def bound(field: Field, value: object) -> dict[str, Any]:
    # The browser remembers a choice by its wording, so other options need another widget.
    options: dict[str, object] = link.while_open("options", dict)
    if options.get(field.name) != (offered := getattr(field, "options", None)):
        options[field.name] = offered
        _widgets().pop(field.name, None)
    return bound_to(field.name, value, lambda new: store(field, new, by_hand=True))


def bound_to(name: str, value: object, on_edit: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that pass a widget's edits on. Give the widget `value` as its default.

    A widget that shows anything else is replaced, never written to: a value that Streamlit writes
    is sent only once, and a message already on its way would bring the old one back as an edit.
    """
    keys, session = _widgets(), st.session_state
    if name not in keys or keys[name] not in session or session[keys[name]] != value:
        keys[name] = fresh_key(name)
    key = keys[name]

    def pass_on() -> None:
        if key in session and key in _widgets().values():  # else it was for an earlier page
            on_edit(session[key])

    return {"key": key, "on_change": pass_on}


def _widgets() -> dict[str, str]:
    """The key of each field's widget."""
    return link.while_open("widgets", dict)


def fresh_key(name: str) -> str:
    return f"field-{name}-{secrets.token_hex(4)}"
