"""A sweep on a page: its answer, its charts beside the fields, and its table."""

from collections.abc import Callable
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from dicecore.dashboard import show
from dicecore.dashboard.frame import ShowAnswer
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, reported, sheet_of
from dicecore.display.parts import Sheet
from dicecore.questions.rolls import dialect_notes
from dicecore.questions.rolls.sweeps.points import View


def draw(
    form: Form[Any],
    answer: ShowAnswer,
    place: DeltaGenerator,
    view: Callable[..., View],
    sheet: Callable[..., Sheet],
) -> None:
    question = form.question()
    with form.refusals_placed():
        swept = reported(view, question)
    answer(swept.answer)
    form.remark_on_rolls(now(dialect_notes.remarks, question))
    file = "-".join(["sweep", *(axis.name for axis in question.axes)])
    with place:
        for index, chart in enumerate(swept.charts):
            form.chart(chart, key=f"sweep-{index}")
        show.table(swept.table, sheet=sheet_of(sheet, question), file=file)
