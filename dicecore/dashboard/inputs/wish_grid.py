"""Who beats whom, as a grid of buttons. frame.css gives it its shape."""

from html import escape

import streamlit as st

from dicecore.dashboard import show
from dicecore.dashboard.inputs.binding import store
from dicecore.questions.sets.wish_fields import MOST_ON_A_GRID, WishGrid
from dicecore.words import joined, told_apart

_LONGEST_HEADING, _LONGEST_UPRIGHT = 10, 3


def grid(field: WishGrid) -> None:
    if len(field.dice) > MOST_ON_A_GRID:
        show.note(
            f"Too many dice for the grid, which holds {MOST_ON_A_GRID}: {joined(field.dice)}."
        )
        return
    show.note("Or tap a cell, so that its row beats its column. Tap again to clear it.")
    headings = [escape(name) for name in told_apart(field.dice, _LONGEST_HEADING)]
    turned = "turned" if max(map(len, field.dice)) > _LONGEST_UPRIGHT else ""
    with st.container(key="wish-grid", gap=None):
        with st.container(horizontal=True, gap=None):
            st.html('<div class="wish-row">&nbsp;</div>')
            for heading in headings:
                st.html(f'<div class="wish-column {turned}">{heading}</div>')
        for row, heading in enumerate(headings):
            with st.container(horizontal=True, gap=None):
                st.html(f'<div class="wish-row"><b>{heading}</b> beats</div>')
                for column in range(len(headings)):
                    _cell(field, row, column)
    st.button(
        "Add a die",
        key="wish-another",
        on_click=store,
        args=(field, None),
        disabled=len(field.dice) == MOST_ON_A_GRID,
    )


def _cell(field: WishGrid, row: int, column: int) -> None:
    """Its label never changes, so a tap that waits for the server still finds it."""
    winner, loser = wish = field.dice[row], field.dice[column]
    st.button(
        show.literal(f"{winner} beats {loser}"),
        key=f"wish-{row}-{column}",
        type="primary" if wish in field.wishes else "secondary",
        on_click=store,
        args=(field, wish),
        disabled=row == column,
        width="stretch",
    )
