"""Charts whose right picture is known without the code that draws it."""

from dicecore.charts.kinds import (
    Arrow,
    Axis,
    Bars,
    Graph,
    Heatmap,
    Line,
    Lines,
    Mark,
    Point,
    Scale,
    Series,
    Side,
    named_axis,
    percent_axis,
)

RED, GREEN, BLUE = "#ff0000", "#00aa00", "#0000ff"


def points(*ys, first=0):
    return [Point(x, y, f"{y:.0%}") for x, y in enumerate(ys, first)]


BARS = Bars(
    "Bars",
    series=[Series("A", points(0.1, 0.6, 0.3, first=1), RED)],
    x=Axis(),
    y=percent_axis(),
    run=1,
)
STACKED = Bars(
    "Stacked",
    series=[Series("Wins", points(0.5, 0.2), RED), Series("Loses", points(0.5, 0.8), BLUE)],
    x=named_axis("", ["top", "bottom"]),
    y=percent_axis(span=(0, 1)),
    lying=True,
    stacked=True,
)
LINES = Lines(
    "Lines",
    series=[Line("A", points(0.25, 0.75, 0.5), RED, width=6)],
    x=Axis(span=(0, 2)),
    y=percent_axis(span=(0, 1)),
    mark=Mark(1.5, "Target"),
)
# Its second row and its first column are three times as wide as the others.
GRID = Heatmap(
    "Grid",
    rows=Side("", ["r0", "r1"], [1, 3]),
    columns=Side("", ["c0", "c1"], [3, 1]),
    shades=[[0, 1], [0.2, None]],
    scale=Scale(0, 1, (RED, BLUE)),
    printed=[["nil", "all"], ["fifth", ""]],
)
FIFTH = "#cc0033"  # a fifth of the way from red to blue
# Clockwise from the top: A, then B on the right.
GRAPH = Graph(
    "Graph",
    nodes={"A": RED, "B": GREEN, "C": "#ffff00", "D": BLUE},
    arrows=[Arrow("A", "C", thick=True), Arrow("D", "B")],
)
