"""What charts and answers must make plain."""

import pytest

from dicecore.questions.rolls import distributions
from dicecore.questions.sets import picker, tournament
from dicecore.sets.catalogue import CATALOGUE
from dicecore.words import told_apart
from tests.asking import asked


@pytest.mark.parametrize("id", CATALOGUE)
def test_dice_stay_put_between_once_and_twice(id):
    def places(rolls):
        return list(
            tournament.view(asked(f"tournament?set={id}&rolls={rolls}")).graph.nodes.items()
        )

    assert places(1) == places(2) != []


@pytest.mark.parametrize(
    ("names", "most", "expected"),
    [
        (["Die 1", "Die 12", "Die 13"], 4, ["Di…1", "D…12", "D…13"]),
        (["Die 1", "Die 12"], 10, ["Die 1", "Die 12"]),
        (["Magnificent", "Red"], 6, ["Magni…", "Red"]),
        (["Club night red", "Club night blue"], 10, ["Club n…red", "Club…blue"]),
        (["abcdefghijXabcdefghij", "abcdefghijYabcdefghij"], 6, ["…hijX…", "…hijY…"]),
    ],
)
def test_shortened_names_keep_the_part_that_differs(names, most, expected):
    assert told_apart(names, most) == expected


def test_a_pick_is_given_with_its_losses_and_ties():
    # Of 4 pairs of faces, 2 3 against 1 3 wins two, loses one and ties one.
    answer = picker.view(asked("picker?die=A:1+3&die=B:2+3&rival=A")).answer
    assert "wins 50% of the time, loses 25% and ties 25%" in answer.headline


@pytest.mark.parametrize(
    ("mode", "words"),
    [
        ("at_most", "12 or under is 60%"),
        ("at_least", "12 or more is 45%"),
        ("exactly", "exactly 12 is 5% with d20. The chance of 12 or more is 45%"),
    ],
)
def test_the_headline_follows_the_mode_and_the_target_is_marked(mode, words):
    view = distributions.view(asked(f"distributions?roll=d20&target=12&mode={mode}"))
    assert words in view.answer.headline
    assert view.totals.chart.mark == (12, "Target 12")


def test_several_rolls_get_a_table_and_no_fills():
    view = distributions.view(asked("distributions?roll=d50&roll=d100&roll=d40&target=26"))
    assert view.answer.headline == "d40 has the best chance of exactly 26: 2.5%."
    assert view.answer.table.rows[1] == ["d100", "50.5", "1%", "75%"]
    assert not any(line.filled for line in view.totals.chart.series)
