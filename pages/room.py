import streamlit as st

from dicecore.dashboard import link, room, share, show
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.questions.room import entrance


@frame("room")
def body(answer: ShowAnswer) -> None:
    entry = entrance.read_entry(link.state())
    code = entry.question
    missing = room.why_not_entered(code) if code else None
    if code and not missing:
        room.draw(code)
        return share.choose_address()

    dice, (joining, hosting) = entrance.read_dice(link.state()), show.halves()
    if not link.while_open("came with a code", lambda: bool(code or entry.problems)):
        answer(entrance.OPENING)
    with hosting, st.container(border=True):
        show.heading("Or host one")
        Form(dice).draw_set()
        if dice.question:
            show.dice(dice.question)
        st.button(
            "Open a room", type="primary", on_click=room.open_room, disabled=not dice.question
        )
        if problem := room.why_not_opened():
            show.problem(problem)
    with joining, st.container(border=True):
        show.heading("Join a room")
        Form(entry).draw(entrance.CODE)
        if missing:
            show.problem(missing)
        room.list_own(code or "")
