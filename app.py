"""The home page, and the script that Streamlit starts."""

import streamlit as st

from dicecore.dashboard import link, meetup, share, show
from dicecore.dashboard.frame import ShowAnswer, above_the_answer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now
from dicecore.questions import home
from dicecore.questions.pages import PAGES
from dicecore.questions.typed import question_in


def draw_pictures() -> None:
    with st.grid(3, key="pictures"):
        for picture in now(home.pictures):
            with st.container(border=True, height="stretch", gap="xsmall"):
                show.picture(picture.drawing)
                show.page_link(picture.leads_to.page, picture.question, picture.leads_to.link)
                show.note(picture.answer)


@frame("home")
def body(answer: ShowAnswer) -> None:
    form = Form(home.read(link.state()))
    with above_the_answer():
        form.draw("ask")
    chart, more = st.container(), st.container(key="onward", gap="xsmall")
    if meetup.address():
        chart, joining = chart.columns((2, 1), gap="medium")
        with joining:
            show.heading("Join in on your phone")
            share.address_with_code(meetup.address())
            share.choose_address()
    draw_pictures()

    question = question_in(form.question())
    with more:
        show.page_link(question.page, f"Open it in {PAGES[question.page].name} →", question.link)
    view = now(home.view, question)
    answer(view.answer)
    with chart:
        if view.chart:
            show.chart(view.chart, key="histogram")
        show.note(" ".join(view.remarks))
