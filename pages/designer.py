from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import searched
from dicecore.questions.sets import designer
from dicecore.questions.sets.set_links import set_link


@frame("designer")
def body(answer: ShowAnswer) -> None:
    form = Form(designer.read(link.state()))
    controls, results = show.sidebar_and_main()
    with controls:
        form.draw("task", "dice", "faces", "wishes", "rivals", "seconds")
    question = form.question()

    view = searched(designer.view, question, question.seconds)
    answer(view.answer)
    with results:
        left, right = show.halves()
        with left:
            show.heading("The dice")
            show.dice(view.dice)
            show.set_downloads(view.dice)
            show.page_link("tournament", "Open in the tournament →", set_link(view.dice))
            show.page_link("picker", "Open in the picker →", set_link(view.dice))
        with right:
            show.chart(view.graph, key="graph")
        show.table(view.checked, file="design")
