"""The gist of any link: what its page shows first. For wherever the page itself can't be.

Each page is loaded when it is asked about, which keeps the terminal quick.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from dicecore.display.parts import Answer, Chart, Grid, Sheet, Table
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import FieldError, Reading

if TYPE_CHECKING:
    from dicecore.questions.rolls.evaluated import AboutRolls
    from dicecore.questions.rolls.sweeps import points

Q = TypeVar("Q")


@dataclass(frozen=True, slots=True)
class Gist:
    answer: Answer
    chart: Chart | None
    table: Table | None = None  # only for the questions that the terminal asks
    sheet: Callable[[], Sheet] | None = None  # the table in full, where it is cut short or rounded
    remarks: Sequence[str] = ()  # on how the question was read


def gist(page: str, link: Link) -> Gist:
    """A problem with the link is raised as a `FieldError`."""
    return GISTS[page](link)


def _asked(reading: Reading[Q]) -> Q:
    if reading.question is None:
        raise FieldError(*next(iter(reading.problems.items())))
    return reading.question


def _with_readings(found: Gist, question: "AboutRolls") -> Gist:
    from dicecore.questions.rolls import dialect_notes

    remarks = dialect_notes.remarks(question).values()
    return replace(found, remarks=[f"{one.read_back} {one.line}".strip() for one in remarks])


def _swept(view: "Callable[..., points.View]", question: "AboutRolls") -> Gist:
    from dicecore.questions.rolls.sweeps import points

    swept = view(question, points.unreported)
    charts = (chart.chart if isinstance(chart, Grid) else chart for chart in swept.charts)
    return Gist(swept.answer, next(charts, None))


def _distributions(link: Link) -> Gist:
    from dicecore.questions.rolls import distributions

    asked = _asked(distributions.read(link))
    if asked.axes:
        from dicecore.questions.rolls.sweeps import swept_rolls

        found = _swept(swept_rolls.view, asked)
    elif (view := distributions.view(asked)).bands:
        found = Gist(view.answer, view.bands[0])
    else:
        found = Gist(
            view.answer, view.chart, view.totals, partial(distributions.totals_sheet, asked)
        )
    return _with_readings(found, asked)


def _matchup(link: Link) -> Gist:
    from dicecore.questions.rolls import matchup

    asked = _asked(matchup.read(link))
    if asked.axes:
        from dicecore.questions.rolls.sweeps import swept_matchups

        found = _swept(swept_matchups.view, asked)
    else:
        view = matchup.view(asked)
        found = Gist(view.answer, view.overlay, view.odds, partial(matchup.odds_sheet, asked))
    return _with_readings(found, asked)


def _program(link: Link) -> Gist:
    from dicecore.questions.programs import output_totals
    from dicecore.questions.programs import program_page as program

    code = _asked(program.read(link))
    outline = program.outline(code)
    match asked := _asked(program.read_view(link, outline)):
        case program.Along():
            from dicecore.questions.programs import loops

            along = loops.view(code, asked)
            found = Gist(along.answer, along.chart)
        case program.Contest(pair):
            from dicecore.questions.programs import output_matchups as duels

            duel = duels.duel(code, pair)
            found = Gist(duel.answer, duel.overlay)
        case _:
            assert isinstance(asked, program.Totals)
            view = output_totals.view(code, asked)
            sheet = partial(output_totals.sheet, code, asked.mode)
            found = Gist(view.answer, view.chart, view.summary, sheet)
    details = [*found.answer.details, *outline.notes]
    return replace(found, answer=replace(found.answer, details=details))


def _battle(link: Link) -> Gist:
    from dicecore.questions.battles import attack, defend, follow, path, risk_battle, waves

    asked = _asked(risk_battle.read(link))
    if asked.ask == "follow":
        so_far = follow.view(asked)
        return Gist(so_far.answer, so_far.chart if so_far.rounds.rows else None)
    if asked.ask == "defend":
        assert asked.confidence is not None
        held = defend.view(asked.attack, asked.confidence)
        return Gist(held.answer, held.chart)
    if asked.ask == "attack":
        view = attack.view(asked.attack)
        sheet = partial(attack.endings_sheet, asked.attack)
        return Gist(view.answer, view.survivors, view.endings, sheet)
    if asked.path:
        steps = path.view(asked.attack, asked.path, asked.confidence)
    else:
        steps = waves.view(asked.attack, asked.waves)
    return Gist(steps.answer, steps.survivors)


def _round(link: Link) -> Gist:
    from dicecore.questions.battles import risk_round

    view = risk_round.view(_asked(risk_round.read(link)))
    return Gist(view.answer, view.losses_chart)


def _tournament(link: Link) -> Gist:
    from dicecore.questions.sets import tournament

    view = tournament.view(_asked(tournament.read(link)))
    return Gist(view.answer, view.graph)


def _picker(link: Link) -> Gist:
    from dicecore.questions.sets import picker

    view = picker.view(_asked(picker.read(link)))
    return Gist(view.answer, view.duels, view.ranking)


def _play(link: Link) -> Gist:
    from dicecore.questions.sets import play

    view = play.view(_asked(play.read(link)))
    return Gist(view.answer, next(iter(view.races), None))


def _designer(link: Link) -> Gist:
    from dicecore.questions.rolls.sweeps.points import unreported
    from dicecore.questions.sets import designer

    view = designer.view(_asked(designer.read(link)), unreported)
    return Gist(view.answer, view.graph)


GISTS: dict[str, Callable[[Link], Gist]] = {
    "distributions": _distributions,
    "matchup": _matchup,
    "program": _program,
    "risk_battle": _battle,
    "risk_round": _round,
    "tournament": _tournament,
    "picker": _picker,
    "play": _play,
    "designer": _designer,
}
