import streamlit as st

from dicecore.dashboard import link, room, share, show
from dicecore.dashboard.canvas import Canvas
from dicecore.dashboard.frame import frame
from dicecore.questions.description.parts import fields_of
from dicecore.questions.room import entrance
from dicecore.questions.sets.set_fields import SET_KEYS


def body(canvas: Canvas) -> None:
    entry = entrance.read_entry(link.state())
    code = entry.question
    missing = room.why_not_entered(code) if code else None
    if code and not missing:
        room.draw(code)
        return share.choose_address()

    dice, (joining, hosting) = entrance.read_dice(link.state()), show.halves()
    if not link.while_open("came with a code", lambda: bool(code or entry.problems)):
        canvas.answer(entrance.OPENING)
    with hosting, st.container(border=True):
        show.heading("Or host one")
        canvas.form.draw(fields_of(dice, *SET_KEYS))
        if dice.question:
            show.dice(dice.question)
        st.button(
            "Open a room", type="primary", on_click=room.open_room, disabled=not dice.question
        )
        if problem := room.why_not_opened():
            show.problem(problem)
    with joining, st.container(border=True):
        show.heading("Join a room")
        canvas.form.draw(fields_of(entry, entrance.CODE))
        if missing:
            show.problem(missing)
        room.list_own(code or "")


canvas = frame("room")
with canvas.refusals_shown():
    body(canvas)
canvas.save_menu.finish()
