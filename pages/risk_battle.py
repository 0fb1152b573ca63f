from functools import partial

from streamlit.delta_generator import DeltaGenerator

from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, above_the_answer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, sheet_of
from dicecore.display.spreadsheet import csv_bytes
from dicecore.questions.battles import (
    advice,
    attack,
    defend,
    follow,
    outlook,
    path,
    risk_battle,
    waves,
)
from dicecore.questions.battles.risk_battle import Question

Asked = Form[Question]


def draw_terms(form: Asked, *more: str) -> DeltaGenerator:
    """Gives the place beside them."""
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw("attackers", "waves", "defenders", *more)
        form.draw_rules()
        form.draw("stop_at", "full_dice")
    return results


def one_attack(form: Asked, answer: ShowAnswer) -> None:
    results = draw_terms(form)
    question = form.question()
    battle, file = question.attack, question.file
    view = now(attack.view, battle)
    answer(view.answer)
    with results:
        if battle.rules.defender_chooses:
            with show.problems_shown():
                show.table(now(advice.table, battle))
        show.chart(view.survivors, key="survivors")

    left, right = show.halves()
    with left, show.problems_shown():
        form.draw("confidence")
        around = now(outlook.view, battle, question.confidence)
        show.table(around.needed, file=file("armies-needed"), what="Armies needed")
        show.chart(around.chart, key="odds-map")
        grid = partial(sheet_of(outlook.grid_sheet, battle), csv_bytes)
        show.download("Odds map as CSV", f"{file('odds-map')}.csv", grid)
    with right:
        endings = sheet_of(attack.endings_sheet, battle)
        show.table(view.endings, sheet=endings, file=file("endings"), what="Endings")


def in_turn(form: Asked, answer: ShowAnswer) -> None:
    results = draw_terms(form, "path", "confidence")
    question = form.question()
    if question.path:
        view = now(path.view, question.attack, question.path, question.confidence)
    else:
        view = now(waves.view, question.attack, question.waves)
    answer(view.answer)
    with results:
        file = question.file(question.ask)
        show.table(view.steps, sheet=lambda write: write(view.sheet), file=file, what="Steps")
        if view.survivors:
            show.chart(view.survivors, key="arrivals")


def defence(form: Asked, answer: ShowAnswer) -> None:
    results = draw_terms(form, "confidence")
    question = form.question()
    view = now(defend.view, question.attack, question.confidence)
    answer(view.answer)
    with results:
        if question.attack.rules.defender_chooses:
            show.table(now(advice.table, view.holding))
        show.chart(view.chart, key="holding")
        show.table(view.needed, file=question.file("armies-to-hold"), what="Armies needed")


def in_progress(form: Asked, answer: ShowAnswer) -> None:
    taps, dice = show.halves()
    with taps:
        moves = show.place("moves")
        form.draw("undo")
    results = draw_terms(form)
    question = form.question()
    with form.refusals_placed():
        view = now(follow.view, question)
    answer(view.answer)
    with moves:
        form.draw_found(view.buttons)
    with dice:
        show.cubes(view.dice)
        show.note(" ".join(view.answer.overflow))
    with results:
        if view.now and question.attack.rules.defender_chooses:
            show.table(now(advice.table, view.now))
        if view.rounds.rows:
            show.chart(view.chart, key="so-far")
            show.table(view.rounds, file=question.file("rounds"), what="Rounds")


@frame("risk_battle")
def body(answer: ShowAnswer) -> None:
    form = Form(risk_battle.read(link.state()))
    with above_the_answer():
        form.draw("ask")
    others = {"follow": in_progress, "defend": defence, "path": in_turn, "waves": in_turn}
    others.get(form.chosen("ask"), one_attack)(form, answer)
    show.note(risk_battle.REAL_DICE)
