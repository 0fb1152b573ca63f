"""Show each die's colour and faces on its pill. A pill's label can hold only text."""

import streamlit as st

from dicecore.charts.colours import ink_on
from dicecore.display.colours import colours_of
from dicecore.exact.distribution import faces_of
from dicecore.sets.named import DiceSet

_MOST_FACES = 8  # more wouldn't fit across a phone


def paint(key: str, dice: DiceSet) -> None:
    """`key` is that of the pills, which are in the order of `dice`."""
    pill, colours = f".st-key-{key} .stButtonGroup button", colours_of(dice)
    rules = [
        f"{pill} {{ height: auto; min-height: 2.6rem; padding: 0.25rem 0.3rem 0.25rem 0.6rem;"
        " max-width: 100%; border-radius: 0.6rem }",
        f"{pill}:is([aria-pressed=true], [aria-checked=true])"
        " { outline: 2px solid currentColor; outline-offset: -1px }",
        f"{pill}::after {{ margin-left: 0.4rem; padding: 0.2rem 0.4rem; border-radius: 0.4rem;"
        " font-size: 0.85rem; font-weight: 700; word-spacing: 0.2em;"
        " flex: none; white-space: nowrap }",
    ]
    for place, (name, die) in enumerate(dice.items(), start=1):
        faces = [str(face) for face in faces_of(die)]
        if len(faces) > _MOST_FACES:
            faces[_MOST_FACES - 2 : -1] = ["…"]
        rules.append(
            f'{pill}:nth-of-type({place})::after {{ content: "{" ".join(faces)}";'
            f" background: {colours[name]}; color: {ink_on(colours[name])} }}"
        )
    st.html(f"<style>{''.join(rules)}</style>")
