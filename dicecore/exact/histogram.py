"""Distributions on one chart, kept light however many outcomes they have."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import gcd

from dicecore.charts.kinds import DASHES, Axis, Bars, Line, Lines, Mark, Plot, Series, percent_axis
from dicecore.display.chances import chance_point
from dicecore.display.colours import colours_of
from dicecore.exact.distribution import Distribution, bounds, spacing
from dicecore.exact.shown_chances import chance_of
from dicecore.exact.tally import Tally, all_outcomes

MODES = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}
_THIN = Fraction(1, 10_000)
_MOST_BARS, _MOST_POINTS = 90, 300
_MOST_FILLED = 2  # curves; more fills than this make mud


def visible_range(roll: Distribution) -> tuple[int, int]:
    """Without a tail that takes up much of the width and holds almost nothing."""
    low, high = bounds(roll)
    if len(roll) <= 30:
        return low, high
    first, last = roll.quantile(_THIN), roll.quantile(1 - _THIN)
    worth_trimming = (high - low) / 8
    return (
        first if first - low > worth_trimming else low,
        last if high - last > worth_trimming else high,
    )


def histogram(
    title: str,
    tallies: Mapping[str, Tally],
    mode: str = "exactly",
    *,
    x_title: str = "Total rolled",
    target: int | None = None,
) -> Plot:
    rolls = [tally.roll for tally in tallies.values()]
    ranges = [visible_range(roll) for roll in rolls]
    low, high = min(first for first, _ in ranges), max(last for _, last in ranges)
    notes = []
    if any(bounds(roll)[0] < low or bounds(roll)[1] > high for roll in rolls):
        notes.append(
            f"The chart is trimmed to {low:,} to {high:,}; each tail left out holds at most 0.01%."
        )
    totals: Sequence[int] = [x for x in all_outcomes(rolls) if low <= x <= high]
    as_bars = len(totals) * len(rolls) <= _MOST_BARS
    step = gcd(*(gcd(spacing(roll), bounds(roll)[0] - low) for roll in rolls)) or 1
    width = 1
    if not as_bars:
        stride = step * -(-((high - low) // step + 1) // _MOST_POINTS)
        totals = range(low, high + 1, stride)
        if stride > step and mode == "exactly":
            width = stride
    scattered = as_bars and (high - low) // step > 2 * _MOST_BARS
    if scattered:
        notes.append("Totals that can't be rolled are left off the axis.")
    series = [
        Series(
            name,
            [
                chance_point(x, chance_of(tallies[name], mode, x, width), f"{name}, {stretch}")
                for x, stretch in _stretches(mode, totals, width)
            ],
            colour,
        )
        for name, colour in colours_of(tallies).items()
    ]
    x_axis = Axis(x_title, unit="whole", only=totals if scattered else ())
    if not scattered and high - low <= 12:
        x_axis = replace(x_axis, ticks={x: f"{x:,}" for x in range(low, high + 1, step)})
    y_axis = percent_axis(
        "Chance" if mode == "exactly" else f"Chance of {MODES[mode].lower()} this"
    )
    mark = None
    if target is not None and low <= target <= high:
        # An axis without gaps counts places, and the target may lie between two.
        place = (bisect_left(totals, target) + bisect_right(totals, target) - 1) / 2
        mark = Mark(place if scattered else target, f"Target {target:,}")
        top = max(point.y for one in series for point in one.points)
        y_axis = replace(y_axis, span=(0, 1.12 * top or 1))  # room for the label
    elif target is not None:
        notes.append(f"The target, {target:,}, lies outside the chart.")
    chart = (
        Bars(title, series=series, x=x_axis, y=y_axis, gap=0.15)
        if as_bars
        else Lines(title, series=_curves(series), x=x_axis, y=y_axis)
    )
    return replace(
        chart,
        note=" ".join(notes),
        point_note=f"Each point adds up a run of {width:,} totals." if width > 1 else "",
        mark=mark,
        run=width if mode == "exactly" else 0,
    )


def _stretches(mode: str, totals: Sequence[int], width: int) -> list[tuple[int, str]]:
    if width > 1:
        return [(total, f"{total:,} to {total + width - 1:,}") for total in totals]
    return [(total, f"{MODES[mode].lower()} {total:,}") for total in totals]


def _curves(series: Sequence[Series]) -> list[Line]:
    filled = len(series) <= _MOST_FILLED
    return [
        Line(one.name, one.points, one.colour, dash=DASHES[i], filled=filled)
        for i, one in enumerate(series)
    ]
