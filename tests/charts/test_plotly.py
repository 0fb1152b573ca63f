from dataclasses import replace

import pytest
from plotly.graph_objects import Figure

from dicecore.charts.plotly_json import figure
from tests.charts.examples import BARS, BLUE, GRAPH, GRID, LINES, RED, STACKED


def drawn(chart):
    return Figure(figure(chart))  # Plotly validates every property


def test_a_bar_is_as_high_as_its_chance():
    (bars,) = drawn(BARS).data
    assert (bars.type, bars.x, bars.y, bars.marker.color) == (
        "bar",
        (1, 2, 3),
        (0.1, 0.6, 0.3),
        RED,
    )
    assert drawn(BARS).layout.yaxis.rangemode == "tozero"


def test_lying_bars_stack_from_the_top_row_down():
    chart = drawn(STACKED)
    assert [(bars.orientation, bars.x, bars.y) for bars in chart.data] == [
        ("h", (0.5, 0.2), (0, 1)),
        ("h", (0.5, 0.8), (0, 1)),
    ]
    rows = chart.layout.yaxis
    assert (chart.layout.barmode, rows.autorange) == ("stack", "reversed")
    assert dict(zip(rows.tickvals, rows.ticktext, strict=True)) == {0: "top", 1: "bottom"}
    assert drawn(replace(STACKED, stacked=False)).layout.barmode == "group"


def test_a_line_passes_through_its_points_and_the_mark_stands_at_its_value():
    chart = drawn(LINES)
    assert (chart.data[0].mode, chart.data[0].y) == ("lines", (0.25, 0.75, 0.5))
    assert (chart.layout.shapes[0].x0, chart.layout.shapes[0].x1) == (1.5, 1.5)


def test_cells_have_their_shades_and_their_own_widths():
    chart = drawn(replace(GRID, framed=(1, 0)))
    (cells,), (frame,) = chart.data, chart.layout.shapes
    assert (list(map(list, cells.z)), cells.zmin, cells.zmax) == ([[0, 1], [0.2, None]], 0, 1)
    assert cells.colorscale == ((0, RED), (1, BLUE))
    assert (cells.x, cells.y) == ((-0.5, 2.5, 3.5), (-0.5, 0.5, 3.5))
    assert chart.layout.yaxis.range == (3.5, -0.5) and chart.layout.xaxis.tickvals == (1, 3)
    assert (frame.x0 + frame.x1, frame.y0 + frame.y1) == pytest.approx((2, 4))


def test_an_arrow_has_its_head_at_its_end():
    *arrows, nodes = drawn(GRAPH).data
    names = dict(zip(zip(nodes.x, nodes.y, strict=True), "ABCD", strict=True))
    ends = {
        tuple((names[a.x[i], a.y[i]], a.marker.size[i] > 0) for i in (0, 1)): a.line.width
        for a in arrows
    }
    assert ends[("A", False), ("C", True)] > ends[("D", False), ("B", True)]
    assert nodes.text[0] == "<b>A</b>" and (nodes.y[0], nodes.x[1]) == (1, 1)


def test_names_stay_text():
    chart = replace(BARS, series=[replace(BARS.series[0], name="<a href=x>\ny")])
    assert drawn(chart).data[0].name == "&lt;a href=x&gt;<br>y"
