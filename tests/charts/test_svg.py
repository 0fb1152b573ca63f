from dataclasses import replace
from math import dist
from xml.etree import ElementTree

import pytest

from dicecore import compare, evaluate, risk_battle
from dicecore.charts import colours
from dicecore.charts.kinds import Side
from dicecore.charts.sketch.sketching import sketch
from dicecore.charts.svg import svg
from tests.charts.examples import BARS, BLUE, FIFTH, GRAPH, GREEN, GRID, LINES, RED, STACKED


def drawn(chart, bare=True):
    return ElementTree.fromstring(svg(sketch(chart, 400, 400, bare=bare)))


def corners(picture, tag, colour):
    return [
        [tuple(map(float, pair.split(","))) for pair in element.get("points").split()]
        for element in picture.iterfind(f".//{{*}}{tag}")
        if colour in (element.get("fill"), element.get("stroke"))
    ]


def boxes(picture, colour):
    """Left, top, right and bottom."""
    return [(*min(points), *max(points)) for points in corners(picture, "polygon", colour)]


def test_a_bar_ends_level_with_its_chance_on_the_axis():
    picture = drawn(BARS, bare=False)
    ticks = [text.text for text in picture.iterfind("{*}text") if text.text.endswith("%")]
    lines = corners(picture, "polyline", colours.faded(colours.GREY, 0.3))
    level = {tick: line[0][1] for tick, line in zip(ticks, lines, strict=True)}
    assert [(top, bottom) for _, top, _, bottom in sorted(boxes(picture, RED))] == [
        (level[chance], level["0%"]) for chance in ("10%", "60%", "30%")
    ]


def test_lying_bars_stack_from_the_top_row_down():
    wins, losses = (boxes(drawn(STACKED), colour) for colour in (RED, BLUE))
    assert [(left, right) for left, _, right, _ in wins] == [(0, 200), (0, 80)]
    assert [(left, right) for left, _, right, _ in losses] == [(200, 400), (80, 400)]
    assert wins[0][1] == losses[0][1] < wins[1][1]


def test_a_line_passes_through_its_points_and_the_mark_stands_at_its_value():
    assert corners(drawn(LINES), "polyline", RED) == [[(0, 300), (200, 100), (400, 200)]]
    assert corners(drawn(LINES), "polyline", colours.GREY) == [[(300, 400), (300, 0)]]


def test_cells_have_their_shades_and_their_own_widths():
    picture = drawn(GRID)
    assert [boxes(picture, colour) for colour in (RED, BLUE, FIFTH)] == [
        [(1, 1, 299, 99)],
        [(301, 1, 399, 99)],
        [(1, 101, 299, 399)],
    ]
    assert len(picture.findall("{*}polygon")) == 3


@pytest.mark.parametrize(
    ("arrow", "start", "end"), [(RED, RED, "#ffff00"), (colours.GREY, BLUE, GREEN)]
)
def test_an_arrow_runs_from_its_start_to_the_rim_of_its_end(arrow, start, end):
    picture = drawn(GRAPH)
    nodes = {node.get("fill"): node for node in picture.iterfind("{*}circle")}
    first, last = ([float(nodes[c].get(k)) for k in ("cx", "cy")] for c in (start, end))
    (shaft,), (head,) = corners(picture, "polyline", arrow), corners(picture, "polygon", arrow)
    assert list(shaft[0]) == first
    assert min(dist(p, last) for p in head) == pytest.approx(float(nodes[end].get("r")), abs=0.2)


def in_a_notebook(result):
    return ElementTree.fromstring(result._repr_html_())


def test_results_draw_their_own_chances():
    totals = [b - t for _, t, _, b in sorted(boxes(in_a_notebook(evaluate("2d4")), colours.BLUE))]
    assert [height / totals[0] for height in totals] == pytest.approx([1, 2, 3, 4, 3, 2, 1], 0.01)

    odds = in_a_notebook(compare("d8", "d6"))
    results = (colours.BLUE, colours.GREY, colours.ORANGE)
    ways = [right - left for colour in results for left, _, right, _ in boxes(odds, colour)]
    assert [48 * n / sum(ways) for n in ways] == pytest.approx([27, 6, 15], 0.01)

    battle = in_a_notebook(risk_battle(1, 1))
    won, lost = (boxes(battle, colour)[-1] for colour in (colours.BLUE, colours.ORANGE))
    assert (won[3] - won[1]) / (lost[3] - lost[1]) == pytest.approx(15 / 21, 0.01)
    assert lost[0] < won[0]


def test_like_cells_of_a_large_grid_are_one_shape():
    row = [0] * 30 + [None] * 5 + [1] * 5
    wide = replace(GRID, columns=Side("", ["c"] * 40), shades=[row, [None] * 40], printed=())
    assert [boxes(drawn(wide), c) for c in (RED, BLUE)] == [
        [(0, 0, 300, 100)],
        [(350, 0, 400, 100)],
    ]
