"""A program's field, with its line numbers, its mistake and repairs, and the examples."""

import streamlit as st

from dicecore.dashboard import bridge, link, show
from dicecore.dashboard.inputs.binding import bound, store
from dicecore.dashboard.waiting import now
from dicecore.errors import DiceError, ProgramError
from dicecore.questions.forms.fields import Field
from dicecore.questions.programs import program_page
from dicecore.questions.programs.examples import EXAMPLES, view_for
from dicecore.questions.programs.program_fields import Code


def editor(field: Code) -> None:
    with st.container(key="editor", gap="xsmall"):
        st.text_area(field.label, field.value, height=330, **bound(field, field.value))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Run", type="primary")  # any tap sends what is typed
        show.note("It also runs when you pause, or on Ctrl+Enter.")
    bridge.script("editor")(key="editor-script")


def mistake(field: Code, problem: DiceError) -> None:
    if not isinstance(problem, ProgramError):
        show.problem(problem)
        return
    show.problem(str(problem))
    # For scripts/editor.js. The span counts whole characters.
    start, end = problem.span
    st.html(f'<span class="mistake" data-start="{start}" data-end="{end}"></span>')
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for i, (label, code) in enumerate(zip(problem.labels, problem.suggestions, strict=True)):
            st.button(show.literal(label), key=f"repair-{i}", on_click=store, args=(field, code))
        if rolls := now(program_page.as_rolls, program_page.Program(field.value)):
            show.page_link("distributions", "Read it as table-top notation →", rolls)


def examples(field: Field) -> None:
    def open_example(title: str) -> None:
        store(field, EXAMPLES[title])
        link.edit(
            {key: [] for key in ("target", *program_page.ABOUT_OUTPUTS)}
            | {"view": [view_for(title)]}
        )

    with show.folded("Examples, and about AnyDice", key="worked") as is_open:
        if is_open:
            show.note("An example replaces the program. Undo brings yours back.")
            with st.container(horizontal=True, gap="xsmall"):
                for title in EXAMPLES:
                    st.button(title, on_click=open_example, args=(title,))
            show.note(
                "The language is from AnyDice (anydice.com), by Jasper Flick. dicecore is not "
                "affiliated with it, and is checked against Matt Bogosian's anydice-data corpus. "
                "Your program is kept in the link, and is stored nowhere."
            )
