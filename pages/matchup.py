from dicecore.dashboard import link, show, sweeps
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, sheet_of
from dicecore.questions.rolls import dialect_notes, matchup
from dicecore.questions.rolls.sweeps import dice_counts, swept_matchups


@frame("matchup")
def body(answer: ShowAnswer) -> None:
    form = Form(matchup.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw("a", "b", "value", "unused", "dialect")
        form.draw_guide("a")
    question = form.question()
    if question.axes:
        return sweeps.draw(form, answer, results, swept_matchups.view, swept_matchups.sheet)

    with form.refusals_placed():
        view = now(matchup.view, question)
    answer(view.answer)
    form.remark_on_rolls(now(dialect_notes.remarks, question))
    with results:
        show.chart(view.overlay, key="overlay")
        show.table(view.odds, sheet=sheet_of(matchup.odds_sheet, question), file="matchup")

    left, right = show.halves()
    with left, show.problems_shown():
        show.chart(now(matchup.margin, question), key="margin")
    with right, show.problems_shown():
        counts = now(dice_counts.view, question)
        form.chart(counts.charts[0], key="counts")
        with show.folded("As a table", key="counts-table") as is_open:
            if is_open:
                show.table(counts.table, sheet=sheet_of(dice_counts.sheet, question), file="counts")
