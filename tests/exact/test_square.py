from collections import Counter
from itertools import pairwise, product

import pytest

from dicecore import dice_set, die
from dicecore.charts.colours import TIE, blend
from dicecore.charts.shapes import Area, Tile
from dicecore.charts.sketch.sketching import sketch
from dicecore.exact.square import MOST_STRIPS, square
from dicecore.rolls.readings import evaluate
from dicecore.sets.squares import dice_square

COLOURS = {"one": "#d63434", "other": "#2f6fd6"}
SIGNS = {
    blend([COLOURS["one"], "#ffffff"], 0.2): 1,
    TIE: 0,
    blend([COLOURS["other"], "#ffffff"], 0.2): -1,
}


def totals(dice, sides):
    return [sum(roll) for roll in product(range(1, sides + 1), repeat=dice)]


def drawn(one, other):
    chart = square({"one": die(one), "other": die(other)}, COLOURS)
    return chart, sketch(chart, 100, 100, bare=True).shapes


def enumerated(one, other):
    return Counter((a > b) - (a < b) for a, b in product(one, other))


def area_of(points):
    return abs(sum(a * d - b * c for (a, b), (c, d) in pairwise([*points, points[0]]))) / 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (totals(3, 4), totals(2, 6)),
        (totals(2, 6), [7]),
        (totals(2, 6), [-3, 0]),
        (range(500), totals(2, 30)),
        ([*range(300), *[150] * 300], range(100, 400)),
    ],
)
def test_the_areas_drawn_are_the_chances(one, other):
    chart, shapes = drawn(one, other)
    areas = {SIGNS[s.colour]: area_of(s.points) / 100**2 for s in shapes if isinstance(s, Area)}
    ways = enumerated(one, other)
    assert areas == pytest.approx({sign: n / ways.total() for sign, n in ways.items()})
    assert len(chart.rows.strips) <= MOST_STRIPS + 1
    assert ("grouped" in chart.note) == (len(set(one)) > MOST_STRIPS)


@pytest.mark.parametrize(("one", "other"), [([3, 3, 3, 6], [2, 3, 5]), (range(20), [-1, 4, 4])])
def test_small_dice_have_a_tile_for_each_pair_of_faces(one, other):
    _, shapes = drawn(one, other)
    assert Counter(SIGNS[s.colour] for s in shapes if isinstance(s, Tile)) == enumerated(one, other)


def test_the_title_counts_the_winners_ways():
    grime, peter_and_colin = dice_set("grime"), {roll: evaluate(roll) for roll in ("6d6", "9d4")}
    assert dice_square(grime, "Red", "Blue", 1).title == "Red wins 21 of these 36"
    assert dice_square(grime, "Red", "Blue", 2).title == "Blue wins 765 of 1,296 ways"
    assert square(peter_and_colin).title == "9d4 wins 7,009,890,480 of 12,230,590,464 ways"


def test_a_roll_that_is_cut_off_is_not_counted():
    chart = square({roll: evaluate(roll) for roll in ("d6!", "d6")})
    assert chart.title.endswith("% of the square")
    assert "cut off" in chart.note
