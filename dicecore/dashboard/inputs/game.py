"""The buttons of a game."""

import secrets

import streamlit as st

from dicecore import limits
from dicecore.dashboard import show
from dicecore.dashboard.inputs.binding import bound, store
from dicecore.questions.sets.game_fields import FirstPick, Players, Score, Turns
from dicecore.sets.game import HOUSE, TIE, VISITOR

_MOST_BUTTONS = 20  # more would be slow


def dice_to_pick(field: FirstPick) -> None:
    """Each button is stretched over its die's faces."""
    if len(field.dice) > _MOST_BUTTONS:
        options = list(field.dice)
        st.selectbox(field.label, options, None, **bound(field, None))
        return show.dice(field.dice)
    with st.grid(3, key="to-pick"):
        for name in field.dice:
            with st.container(border=True, height="stretch", gap="xsmall"):
                label = f"Pick {show.literal(name)}"
                st.button(label, type="tertiary", on_click=store, args=(field, name))
                show.dice(field.dice, [name])


def roll_buttons(field: Turns) -> None:
    left = limits.MATCH_ROLLS - (field.value or 0)
    most = {"Finish the match": left} if left > 0 else {"Roll 100": 100}
    with st.container(horizontal=True, gap="xsmall", key="roll-buttons"):
        for label, more in {"Roll 1": 1, "Roll 10": 10, **most}.items():
            st.button(
                label,
                type="primary",
                width="stretch",
                on_click=store,
                args=(field, (more, secrets.token_hex(4))),
                disabled=field.value is None or field.value + more > limits.MAX_PLAYED,
            )


def score_buttons(field: Score) -> None:
    if field.index == 0:
        show.note("Roll your own dice, and tap who came out higher.")
    results = {f"{field.label} won": VISITOR, "House won": HOUSE, "Tie": TIE, "Undo tap": None}
    with st.container(horizontal=True, gap="xsmall", key=f"score-{field.index}"):
        for label, result in results.items():
            st.button(
                label,
                key=f"{field.name}-{result}",
                type="primary" if result in (VISITOR, HOUSE) else "secondary",
                on_click=store,
                args=(field, result),
                disabled=len(field.value) >= limits.MAX_PLAYED if result else not field.value,
            )


def new_game_button(field: Players) -> None:
    st.button("New game", on_click=store, args=(field, field.value))
