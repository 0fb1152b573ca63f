from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now
from dicecore.questions.battles import advice, risk_round
from dicecore.questions.battles.rule_fields import rule_keys


@frame("risk_round")
def body(answer: ShowAnswer) -> None:
    form = Form(risk_round.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw("attack", "defend")
        form.draw_rules()
        show.page_link("risk_battle", "Fight a whole battle →", rule_keys(link.state()))
    question = form.question()

    view = now(risk_round.view, question)
    answer(view.answer)
    with results:
        show.chart(view.losses_chart, key="losses")
        show.table(view.losses, file=question.file("losses"), what="Losses")
        if question.rules.defender_chooses:
            with show.problems_shown():
                show.table(now(advice.table, question.large_battle, question.attack))

    left, right = show.halves()
    with left:
        show.chart(view.attack, key="attack-dice")
    with right:
        show.chart(view.defence, key="defence-dice")

    left, right = show.halves()
    with left, show.problems_shown():
        show.chart(
            now(risk_round.all_counts, question.rules),
            key="all-counts",
            chosen=(question.attack - 1, question.defend - 1),
            on_cell=lambda row, column: form.fill(attack=row + 1, defend=column + 1),
        )
    with right:
        if view.double_loss:
            show.table(view.double_loss, file=question.file("double-loss"), what="Cases")
