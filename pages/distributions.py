from dicecore.dashboard import link, show, sweeps
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, sheet_of
from dicecore.questions.rolls import dialect_notes, distributions
from dicecore.questions.rolls.sweeps import swept_rolls


@frame("distributions")
def body(answer: ShowAnswer) -> None:
    form = Form(distributions.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        # A recipe's numbers are changed more often than its roll.
        order = ("value", "roll") if form.field("recipe").note else ("roll", "value")
        form.draw("recipe", *order, "unused", "roll-count")
        form.draw("mode", "target", "bands", "dialect")
        form.draw_guide("roll-0")
    question = form.question()
    if question.axes:
        return sweeps.draw(form, answer, results, swept_rolls.view, swept_rolls.sheet)

    with form.refusals_placed():
        view = now(distributions.view, question)
    answer(view.answer)
    form.remark_on_rolls(now(dialect_notes.remarks, question))
    with results:
        if view.bands:
            show.chart(view.bands[0], key="bands")
            show.table(
                view.bands[1], sheet=sheet_of(distributions.bands_sheet, question), file="bands"
            )
        show.chart(view.chart, key="histogram")
        show.table(view.summary)

    left, right = show.halves()
    with left:
        show.table(
            view.totals, sheet=sheet_of(distributions.totals_sheet, question), file="distributions"
        )
    with right:
        show.table(view.target, sheet=sheet_of(distributions.target_sheet, question), file="target")
