import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

from dicecore.charts import kinds
from dicecore.charts.png import png
from dicecore.charts.sketch.sketching import sketch
from dicecore.dashboard.previews.card import FONT, chart_picture
from tests.charts.examples import BARS, BLUE, FIFTH, GRAPH, GRID, LINES, RED


def painted(chart, colour):
    """For each row and column of pixels, whether it has this colour."""
    picture = Image.open(io.BytesIO(png(sketch(chart, 400, 400, bare=True), FONT)))
    return (np.array(picture) == ImageColor.getrgb(colour)).all(axis=2)


def test_a_bar_is_as_high_as_its_chance():
    red = painted(BARS, RED)
    heights = red.sum(axis=0)[[70, 200, 330]]
    assert heights / heights.sum() == pytest.approx([0.1, 0.6, 0.3], abs=0.005)
    assert red[-1, 70] and not red[0, 70]


def test_a_line_passes_through_its_points():
    red = painted(LINES, RED)
    assert [np.flatnonzero(red[:, x]).mean() for x in (100, 360)] == pytest.approx(
        [200, 180], abs=2
    )


def test_a_cell_covers_its_share_of_the_square_in_its_shade():
    areas = [painted(replace(GRID, printed=()), colour).mean() for colour in (RED, BLUE, FIFTH)]
    assert areas == pytest.approx([3 / 16, 1 / 16, 9 / 16], abs=0.01)
    assert painted(GRID, BLUE)[10, 390]


def test_an_arrow_is_widest_at_its_end():
    widths = painted(GRAPH, RED).sum(axis=1)  # it points straight down
    widths[:80] = 0  # the node that it starts from
    assert widths.argmax() > 300 and widths.max() > 3 * widths[100] > 0


def test_a_saved_chart_has_its_words_but_invites_nobody():
    saved = chart_picture(BARS, "A wins.")
    assert chart_picture(replace(BARS, invitation="Choose a bar."), "A wins.") == saved
    assert chart_picture(BARS, "B wins.") != saved
    for words in ("title", "note", "point_note"):
        assert chart_picture(replace(BARS, **{words: "Other words"}), "A wins.") != saved


def test_a_bar_of_nothing_leaves_no_hairline():
    points = [kinds.Point(0, 0.5), kinds.Point(1, 0), kinds.Point(2, 0.5)]
    axis = kinds.Axis(span=(-0.5, 1))
    chart = kinds.Bars("Gap", series=[kinds.Series("", points, RED)], x=kinds.Axis(), y=axis)
    picture = Image.open(io.BytesIO(png(sketch(chart, 400, 400, bare=True), FONT)))
    assert {picture.getpixel((200, y)) for y in range(400)} == {(255, 255, 255)}
