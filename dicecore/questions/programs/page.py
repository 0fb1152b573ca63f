"""What the Program page shows. A view is loaded when it is chosen, to keep the terminal quick."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dicecore.display.parts import Answer
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Examples,
    Extra,
    Heading,
    Listing,
    Parts,
    Plot,
    fields_of,
)
from dicecore.questions.description.places import (
    HERE,
    LEFT,
    RIGHT,
    TOP,
    UNDER_MAIN,
    UNDER_SIDE,
    columns,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.programs import output_totals
from dicecore.questions.programs.examples import EXAMPLES
from dicecore.questions.programs.program_page import (
    Along,
    Contest,
    Program,
    Totals,
    outline,
    read,
    read_view,
)

_CODE, _RESULTS = columns("program", 5, 6)
_UNDER_CODE, _CHOICES = replace(UNDER_SIDE, inside=_CODE), replace(UNDER_MAIN, inside=_RESULTS)
_FIRST_CHOICE, _SECOND_CHOICE = columns("choices", 1, 1, inside=_CHOICES)


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield _CODE, fields_of(form, "code")
    yield _UNDER_CODE, Examples(form.fields["code"])
    program = form.settled()

    outputs = work(outline, program)
    choices = read_view(link, outputs)
    yield _CHOICES, fields_of(choices, "view")
    yield _FIRST_CHOICE, fields_of(choices, "target", "a")
    yield _SECOND_CHOICE, fields_of(choices, "mode", "b")
    yield _CHOICES, fields_of(choices, "from", "along")
    match asked := choices.settled():
        case Totals():
            yield from _totals(program, asked, outputs.notes, work)
        case Along():
            yield from _along(program, asked, outputs.notes, work)
        case Contest():
            yield from _contest(program, asked, outputs.notes, work)
            yield RIGHT, Heading("Which output should I take?")
            yield RIGHT, fields_of(choices, "rival")
            if asked.rivals:
                yield RIGHT, Extra(_pick(program, asked, work))


def _with_notes(answer: Answer, notes: Sequence[str]) -> Answer:
    return replace(answer, details=[*answer.details, *notes])


def _totals(program: Program, asked: Totals, notes: Sequence[str], work: Work) -> Parts:
    found = work(output_totals.view, program, asked)
    yield TOP, _with_notes(found.answer, notes)
    yield _RESULTS, Plot(found.chart, "histogram")
    if found.spread:
        yield HERE, Plot(found.spread, "spread")
    yield LEFT, Listing(found.summary, "summary", in_terminal=True)
    yield (
        RIGHT,
        Listing(
            found.totals, "outputs", partial(output_totals.sheet, program, asked.mode), folded=True
        ),
    )


def _along(program: Program, asked: Along, notes: Sequence[str], work: Work) -> Parts:
    from dicecore.questions.programs import loops

    found = work(loops.view, program, asked)
    yield TOP, _with_notes(found.answer, notes)
    yield _RESULTS, Plot(found.chart, "loop")
    yield HERE, Listing(found.table, "loop", partial(loops.sheet, program, asked), folded=True)


def _contest(program: Program, asked: Contest, notes: Sequence[str], work: Work) -> Parts:
    from dicecore.questions.programs.output_matchups import duel, duel_sheet

    found = work(duel, program, asked.pair)
    yield TOP, _with_notes(found.answer, notes)
    yield _RESULTS, Extra(_league(program, asked, work))
    yield LEFT, Plot(found.square, "square")
    yield RIGHT, Plot(found.overlay, "overlay")
    yield (
        RIGHT,
        Listing(found.odds, "matchup", partial(duel_sheet, program, asked.pair), folded=True),
    )


def _league(program: Program, asked: Contest, work: Work) -> Parts:
    from dicecore.questions.programs.output_matchups import league

    found = work(league, program)
    yield HERE, Answer(found.verdict)
    yield HERE, Plot(found.heatmap, "pairs", asked.pair, lambda a, b: {"a": a + 1, "b": b + 1})


def _pick(program: Program, asked: Contest, work: Work) -> Parts:
    from dicecore.questions.programs.output_matchups import pick

    advice, duels = work(pick, program, asked.rivals)
    yield HERE, advice
    yield HERE, Listing(duels)


PAGE = Page(
    group="Rolls",
    name="Program",
    question="Run an AnyDice program",
    read=read,
    parts=parts,
    shipped=[{"code": [code]} for code in EXAMPLES.values()],
)
