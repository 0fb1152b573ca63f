"""Fit a chart's type and height to a desk, a phone or a projector."""

from dicecore.charts.kinds import Bars, Chart, Graph, Heatmap
from dicecore.charts.plotly_json import Json, figure
from dicecore.charts.shapes import longest_line

POINTS, PROJECTED_POINTS = 13, 18
_LETTER = 0.56  # of the type's size, on average
_FIGURE = 0.78  # the same for a bold digit or %, with some air


def sized(chart: Chart, points: int) -> Json:
    drawn, font = figure(chart), {"size": points}
    layout = drawn["layout"]
    layout["height"] = round(chart.height * (1 + (points - POINTS) / 40))
    layout["font"] = layout["legend"]["font"] = layout["hoverlabel"]["font"] = font
    layout["dragmode"] = False  # so that a thumb scrolls the page
    layout["template"] = {"layout": {"font": font}}  # displaces Plotly's large one
    for name in ("xaxis", "yaxis"):
        layout[name]["tickfont"] = font
        layout[name].setdefault("title", {})["font"] = font
    layout["margin"] |= _margins(chart, points, legend=layout["showlegend"])
    for trace in drawn["data"]:
        trace["textfont"] = font | trace.get("textfont", {})
    return drawn


def _margins(chart: Chart, points: int, *, legend: bool) -> dict[str, float]:
    """What the axes will need. Plotly widens a margin that is too small, by drawing again."""
    if isinstance(chart, Graph):
        return {}
    on_top = isinstance(chart, Heatmap) and not chart.upward
    margins = {"l": _left_margin(chart, points), "t" if on_top else "b": 4.4 * points + 9}
    if legend:
        margins["t"] = 1.4 * points + 22
    return margins


def cell_type_size(chart: Chart, points: int) -> str | None:
    """For a heatmap with numbers, a CSS size at which they fit, however wide the chart is.

    Plotly's own fitting counts tags as letters, and makes them half the size that they could be.
    """
    if not (isinstance(chart, Heatmap) and chart.printed):
        return None
    letters = max(longest_line(text) for row in chart.printed for text in row)
    margins = 12 + _left_margin(chart, points)
    across = len(chart.printed[0]) * max(1, letters) * _FIGURE
    return f"min({points}px, (100cqw - {margins:.0f}px) / {across:.1f})"


def _left_margin(chart: Chart, points: int) -> float:
    ticks = None
    if isinstance(chart, Heatmap):
        ticks = chart.axes[1].ticks
    elif isinstance(chart, Bars) and chart.lying:
        ticks = chart.x.ticks
    letters = max(map(longest_line, ticks.values() if ticks else ["100%"]))
    return points * (3.7 + _LETTER * min(letters, 8))
