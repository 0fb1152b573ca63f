from dataclasses import replace

import pytest
from rich.console import Console

from dicecore.charts.kinds import Series
from dicecore.charts.text import tables
from tests.charts.examples import BARS, GRAPH, GRID, LINES, STACKED, points


def printed(chart, ascii_only=False):
    """The words of each line."""
    console = Console(width=70, color_system=None)
    with console.capture() as output:
        console.print(*tables(chart, "{:.1%}".format, ascii_only=ascii_only))
    return [line.split() for line in output.get().splitlines()]


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_bar_is_as_long_as_its_chance(ascii_only):
    _, *rows = printed(BARS, ascii_only)
    assert [row[:2] for row in rows] == [["1", "10%"], ["2", "60%"], ["3", "30%"]]
    lengths = [len(row[2]) for row in rows]
    assert [n / sum(lengths) for n in lengths] == pytest.approx([0.1, 0.6, 0.3], abs=0.01)


def test_named_rows_have_a_bar_for_each_series():
    assert printed(STACKED, True)[2] == ["bottom", "20%", "#" * 6, "80%", "#" * 24]


def test_neighbours_are_added_up_only_where_the_chart_allows():
    many = [Series("A", points(*[0.005] * 200))]
    _, *rows = printed(replace(BARS, series=many))
    assert len(rows) == 100 and rows[1][:4] == ["2", "to", "3", "1.0%"]
    assert len(printed(replace(LINES, series=many))) == 201


def test_cells_stand_in_their_rows_and_columns():
    assert printed(GRID) == [["c0", "c1"], ["r0", "nil", "all"], ["r1", "fifth"]]


def test_an_arrow_runs_from_its_start_to_its_end():
    assert printed(GRAPH) == [["A", "→", "C"], ["D", "→", "B"]]
