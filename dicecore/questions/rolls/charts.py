"""Charts of rolls: by how much one wins, how bands turn out, and a contest as a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dicecore.charts.colours import GREY
from dicecore.charts.heatmap import Cell
from dicecore.charts.kinds import Bars, Plot, Series, named_axis, percent_axis
from dicecore.display.chances import chance_bars
from dicecore.display.colours import colours_of
from dicecore.display.numbers import Chance, percent, with_fraction
from dicecore.exact.distribution import Distribution
from dicecore.exact.histogram import histogram
from dicecore.exact.odds import Odds
from dicecore.exact.tally import Tally


def margin_chart(lead: Distribution, first: str, second: str) -> Plot:
    """The first roll minus the second, with each side's wins in its own colour."""
    chart = histogram("By how much", {"Margin": Tally(lead)}, x_title=f"{first} minus {second}")
    (margin,), colours = chart.series, colours_of([first, second])
    sides = {1: colours[first], 0: GREY, -1: colours[second]}
    points = [p._replace(colour=sides[(p.x > 0) - (p.x < 0)]) for p in margin.points]
    note = f"Above 0, {first} wins; below it, {second} does. {chart.note}"
    return replace(chart, series=[replace(margin, points=points)], note=note.strip())


def bands_chart(bands: Mapping[str, Mapping[str, Chance]], colours: Sequence[str]) -> Bars:
    """A row for each band, with a bar for each roll. The bands' `colours` are for a lone roll."""
    rolls = colours_of(next(iter(bands.values())))
    by_band = colours if len(rolls) == 1 else []
    most = max(float(chance) for each in bands.values() for chance in each.values())
    return Bars(
        "How it turns out",
        height=min(700, 90 + len(bands) * (20 + 22 * len(rolls))),
        series=[
            Series(name, chance_bars([each[name] for each in bands.values()], by_band), colour)
            for name, colour in rolls.items()
        ],
        x=named_axis("", list(bands), 22),
        y=percent_axis(span=(0, 1.25 * most)),
        lying=True,
        outline=1 if by_band else 0,
        printed_beyond=True,
    )


def contest_cell(odds: Odds, first: str, second: str, *, exact: bool = True) -> Cell:
    """Shaded by wins less losses, so that an even contest is neutral even with ties."""
    win = odds.win if exact else float(odds.win)
    return Cell(
        float(f"{float(odds.win - odds.loss):.3g}"),
        percent(win, 0),
        f"{first} beats {second}: {with_fraction(win)}",
        bold=odds.favoured,
    )
