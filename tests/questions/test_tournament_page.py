import pytest

from dicecore.questions.sets import tournament


@pytest.mark.parametrize(("set", "dotted"), [("grime", False), ("nineteen", True)])
def test_the_matrix_speaks_of_dots_only_when_it_has_some(set, dotted):
    chart = tournament.view(tournament.read({"set": [set]}).question).heatmap
    assert bool(chart.dotted) == ("dotted" in chart.note) == dotted


def test_a_die_that_is_not_in_the_set_costs_only_the_square():
    form = tournament.read({"set": ["grime"], "a": ["Pink"]})
    assert form.question.pair is None
    assert "Pink" in str(form.problems["a"])
