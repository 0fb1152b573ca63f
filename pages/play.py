import streamlit as st

from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, frame, pass_dice_on
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now
from dicecore.display import markup
from dicecore.display.parts import Answer
from dicecore.questions.sets import play


@frame("play")
def body(answer: ShowAnswer) -> None:
    form = Form(play.read(link.state()))
    fresh = st.container()
    controls, results = show.sidebar_and_main()
    with st.container(border=True):
        left, right = show.halves()
        with left:
            form.draw_set()
        with right:
            form.draw("rolls", "game", "house", "seed")
    with fresh if form.has("pick") else controls:
        thrown = st.container(key="thrown")
        form.draw("played", "tally", "pick")
        with (players := st.container(horizontal=True, gap="xsmall", key="players")):
            form.draw("players")
    question = form.question()

    view, dice = now(play.view, question), question.bet.dice
    answer(view.answer)
    with players:
        form.draw_found(now(play.seating, question.bet))
    if view.thrown:
        thrown.html(markup.thrown_html(dice, view.thrown, question.game.turns))
    with left:
        show.set_downloads(dice)
    if not question.is_revealed:
        with results:
            show.note(" ".join(view.answer.overflow))
        if view.hands:
            results.html(markup.hands_html(dice, view.hands, choosing=not question.game.turns))
        return
    with right:
        pass_dice_on("play", play.EXAMPLE)
    with results:
        opening, *odds = view.answer.overflow
        show.small_answer(Answer(opening, odds))
        for seat, race in enumerate(view.races):
            show.chart(race, key=f"race-{seat}")
        show.note(now(play.patience, question.bet))
        with show.folded("Reveal why", key="why") as is_open:
            if is_open:
                reasons = now(play.reasons, question.bet)
                if reasons.trick:
                    show.small_answer(reasons.trick)
                show.dice(dice, view.hands)
                for seat, chart in enumerate(reasons.charts):
                    show.chart(chart, key=f"why-{seat}")
                show.table(reasons.odds, file="bet")
