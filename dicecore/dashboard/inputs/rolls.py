"""Around a roll's field: its repairs, more or fewer rolls, and the notation guide."""

from collections.abc import Sequence

import streamlit as st

from dicecore import limits
from dicecore.dashboard import show
from dicecore.dashboard.inputs.binding import store
from dicecore.display.numbers import amount
from dicecore.errors import DiceError, NotationError
from dicecore.questions.forms.fields import Field
from dicecore.questions.rolls.dialect_notes import Offer, Remarks
from dicecore.questions.rolls.roll_fields import GUIDE, Roll, RollCount
from dicecore.rolls.chosen_reading import DisagreementError
from dicecore.words import shortened


def repairs(field: Roll, problem: DiceError) -> None:
    if not isinstance(problem, NotationError):
        return
    if field.value.strip() and problem.span != (0, len(field.value)):
        show.verbatim(problem.pointer)
    ways = problem.ways if isinstance(problem, DisagreementError) else ()
    labels = {text: f"As in {whose}: averages {amount(mean)}" for text, whose, mean in ways}
    show.note("Did you mean:" if problem.suggestions else "")
    offers = [Offer(labels.get(text, text), text) for text in problem.suggestions]
    _buttons(offers, f"repair-{field.name}", field)


def other_ways(field: Roll, remarks: Remarks) -> None:
    if not field.note:
        show.note(remarks.read_back)
    show.note(remarks.line)
    if remarks.offers:
        _buttons(remarks.offers, f"offer-{field.name}", field)


def count_buttons(field: RollCount) -> None:
    most = limits.MAX_ROLLS_SHOWN
    more, fewer = field.value + 1, min(field.value - 1, most)
    with st.container(horizontal=True):
        st.button("Add a roll", on_click=store, args=(field, more), disabled=more > most)
        needed = fewer < max(1, field.fixed)
        st.button("Remove the last", on_click=store, args=(field, fewer), disabled=needed)


def to_try(field: Field, texts: Sequence[str]) -> None:
    with st.container(gap="xsmall"):
        show.note("Or try one of these:")
        _buttons([Offer(text, text) for text in texts], "try", field)


def guide(field: Field) -> None:
    with show.folded("Notation guide", key="guide") as is_open:
        if is_open:
            show.note("Press an example to try it. Rolls pasted from chat work too.")
            for i, (kind, examples) in enumerate(GUIDE.items()):
                with st.container(gap="xsmall"):
                    show.note(kind)
                    _buttons([Offer(text, text) for text in examples], f"guide-{i}", field)


def _buttons(offers: Sequence[Offer], key: str, field: Field) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for i, offer in enumerate(offers):
            label = show.literal(shortened(offer.label, 60))
            st.button(label, key=f"{key}-{i}", on_click=store, args=(field, offer.text), wrap=True)
