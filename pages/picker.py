from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, frame, pass_dice_on
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import later, now
from dicecore.questions.sets import picker


@frame("picker")
def body(answer: ShowAnswer) -> None:
    form = Form(picker.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw_set()
        form.draw("rival", "rolls")
    question = form.question()

    view = now(picker.view, question)
    answer(view.answer)
    with controls:
        show.heading(f"{view.pick} and the rivals")
        show.dice(question.dice, [view.pick, *question.rivals])
        show.set_downloads(question.dice)
    with results:
        left, right = show.halves()
        with left:
            show.chart(view.duels, key="duels")
        with right:
            show.chart(view.table_chart, key="at-once")
        pass_dice_on("picker", picker.EXAMPLE)

    left, right = show.halves()
    with left:
        show.table(view.ranking, file="picks")
    with right:
        show.table(view.table_odds, file="table-odds")

    with (
        show.folded("Crib sheet: the die to take against any rivals", key="crib") as is_open,
        show.problems_shown(),
    ):
        if is_open:
            crib = now(picker.crib, question)
            show.download("Sheet to print", "crib-sheet.html", later(picker.crib_sheet, question))
            show.table(crib, file="crib-sheet")
