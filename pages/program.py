from dataclasses import replace

import streamlit as st

from dicecore.dashboard import link, show
from dicecore.dashboard.frame import ShowAnswer, frame
from dicecore.dashboard.inputs import editor
from dicecore.dashboard.inputs.form import Form
from dicecore.dashboard.waiting import now, sheet_of
from dicecore.display import markup
from dicecore.display.parts import Answer
from dicecore.questions.programs import loops, output_matchups, output_totals, program_page


@frame("program")
def body(answer: ShowAnswer) -> None:
    form = Form(program_page.read(link.state()))
    controls, results = st.columns((5, 6), gap="medium")
    with controls:
        form.draw("code")
        editor.examples(form.field("code"))
    program = form.question()
    with form.refusals_placed():
        outline = now(program_page.outline, program)

    def answer_with_notes(part: Answer) -> None:
        answer(replace(part, details=[*part.details, *outline.notes]))

    choices = Form(program_page.read_view(link.state(), outline))
    with results:
        choices.draw("view")
        left, right = show.halves()
        with left:
            choices.draw("target", "a")
        with right:
            choices.draw("mode", "b")
        choices.draw("from", "along")

    match asked := choices.question():
        case program_page.Totals():
            view = now(output_totals.view, program, asked)
            answer_with_notes(view.answer)
            with results:
                show.chart(view.chart, key="histogram")
            if view.spread:
                show.chart(view.spread, key="spread")
            left, right = show.halves()
            with left:
                show.table(view.summary, file="summary")
            with right:
                every_output = sheet_of(output_totals.sheet, program, asked.mode)
                show.table(view.totals, sheet=every_output, file="outputs")
        case program_page.Along():
            along = now(loops.view, program, asked)
            answer_with_notes(along.answer)
            with results:
                show.chart(along.chart, key="loop")
            show.table(along.table, sheet=sheet_of(loops.sheet, program, asked), file="loop")
        case program_page.Contest():
            duel = now(output_matchups.duel, program, asked.pair)
            answer_with_notes(duel.answer)
            with results, show.problems_shown():
                league = now(output_matchups.league, program)
                st.html(markup.answer_html(Answer(league.verdict), "small"))
                show.chart(
                    league.heatmap,
                    key="pairs",
                    chosen=asked.pair,
                    on_cell=lambda row, column: choices.fill(a=row + 1, b=column + 1),
                )
            left, right = show.halves()
            with left:
                show.chart(duel.overlay, key="overlay")
                odds = sheet_of(output_matchups.duel_sheet, program, asked.pair)
                show.table(duel.odds, sheet=odds, file="matchup")
            with right, show.problems_shown():
                show.heading("Which output should I take?")
                choices.draw("rival")
                if asked.rivals:
                    advice, duels = now(output_matchups.pick, program, asked.rivals)
                    st.html(markup.answer_html(advice, "small"))
                    show.table(duels)
