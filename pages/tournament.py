from dicecore.dashboard import bridge, link, show
from dicecore.dashboard.frame import ShowAnswer, frame, pass_dice_on
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, sheet_of
from dicecore.questions.sets import tournament


@frame("tournament")
def body(answer: ShowAnswer) -> None:
    form = Form(tournament.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw_set()
        form.draw("rolls")
    question = form.question()

    view = now(tournament.view, question)
    answer(view.answer)
    with controls:
        show.dice(question.dice)
        show.set_downloads(question.dice)

    def open_matchup(row: int, column: int) -> None:
        bridge.go_to("matchup", tournament.matchup_link(question, row, column))

    with results:
        left, right = show.halves()
        with left:
            show.chart(view.graph, key="graph")
        with right:
            show.chart(view.heatmap, key="pairs", on_cell=open_matchup)
        show.note(view.reversals)
        pass_dice_on("tournament", tournament.EXAMPLE)

    left, right = show.halves()
    with left:
        show.table(
            view.rotation, sheet=sheet_of(tournament.pairs_sheet, question), file="tournament"
        )
    with right:
        if view.cycles.rows:
            show.table(view.cycles)
