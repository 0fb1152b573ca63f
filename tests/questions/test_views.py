from fractions import Fraction

import gmpy2
import pytest

from dicecore import RiskRules, evaluate
from dicecore.charts import plotly_json
from dicecore.display.numbers import amount, decimal, percent
from dicecore.exact.histogram import histogram
from dicecore.exact.tally import Tally
from dicecore.formats import markup
from dicecore.formats.spreadsheet import csv_bytes
from dicecore.questions.battles import attack, outlook
from dicecore.questions.rolls import distributions, matchup
from dicecore.questions.rolls.roll_fields import GUIDE
from dicecore.questions.rolls.sweeps import dice_counts
from dicecore.questions.sets import picker, tournament
from dicecore.questions.sets.set_notes import credit_and_surprise
from dicecore.risk.battles import Attack
from dicecore.rolls.parsing.pasted import from_link, to_link
from dicecore.sets.catalogue import CATALOGUE
from tests.asking import asked


def rows_of(sheet):
    return [[str(cell) for cell in row] for row in sheet.rows]


@pytest.mark.parametrize(
    ("chance", "shown", "digits"),
    [
        (Fraction(0), "0%", "0"),
        (Fraction(1), "100%", "1"),
        (Fraction(2, 3), "66.67%", "0.6666667"),
        (Fraction(1, 6**1000), "under 1 in a billion", "<0.0000001"),
        (1 - Fraction(1, 6**1000), ">99.99%", ">0.9999999"),
        (1.0, ">99.99%", ">0.9999999"),
        (0.0, "under 1 in a billion", "<0.0000001"),
    ],
    ids=range(7),
)
def test_only_certainty_is_shown_as_certain(chance, shown, digits):
    assert (percent(chance), decimal(chance)) == (shown, digits)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(1, 32), "3.13%"),
        (1 / 32, "3.13%"),
        (0.01005, "1.01%"),
        (Fraction(11, 20), "55%"),
        (Fraction(11, 20) + Fraction(1, 10**9), "55.00%"),
        (Fraction(1, 6**6), "1 in 46,656"),
        (Fraction(1, 6**10), "1 in 60,466,176"),
        (1 / 6**6, "about 1 in 46,656"),
        (Fraction(5, 6**5), "about 1 in 1,555"),
        (Fraction(11, 6**10), "about 1 in 5,500,000"),
    ],
)
def test_halves_round_up_and_rare_chances_are_one_in_so_many(chance, shown):
    assert percent(chance) == shown


def test_a_mean_that_is_a_half_rounds_up():
    means = [Fraction(553, 40), 13.825, -13.825, -0.001, 1200]
    assert list(map(amount, means)) == ["13.83", "13.83", "-13.83", "0", "1,200"]


def test_a_cut_off_explosion_is_never_called_impossible():
    answer = distributions.view(asked("distributions?roll=d6!&target=500")).answer
    assert "under 1 in a billion" in answer.headline and "cut off" in answer.details[-1]


@pytest.mark.parametrize(
    ("roll", "shown"),
    [
        ("d6!", {0: "0%", 6: "0%", 12: "0%", 7: "2.78%", 200: "under 1 in a billion"}),
        ("2*d6!%2B1", {13: "0%", 4: "0%", 301: "under 1 in a billion"}),
        ("4d6!dl1", {2: "0%", 900: "under 1 in a billion"}),
        ("9-d6!", {3: "0%", 9: "0%", -200: "under 1 in a billion"}),
    ],
)
def test_an_impossible_total_is_shown_as_0_even_when_explosions_are_cut_off(roll, shown):
    for total, chance in shown.items():
        view = distributions.view(asked(f"distributions?roll={roll}&target={total}"))
        assert view.totals.target.rows[0][2] == chance


def test_a_contest_that_no_explosion_could_change_is_certain():
    assert "100%" in matchup.view(asked("matchup?a=9d6!&b=d8")).answer.headline
    assert ">99.99%" in matchup.view(asked("matchup?a=900&b=d8!")).answer.headline


def test_a_long_roll_draws_few_points_and_says_what_it_left_out():
    chart = histogram("", {"big": Tally(evaluate("1000d6"))})
    points = [point.y for point in chart.series[0].points]
    assert len(points) <= 300 and sum(points) == pytest.approx(1, abs=3e-4)
    assert "trimmed" in chart.note and "adds up" in chart.point_note
    assert histogram("", {"small": Tally(evaluate("3d6"))}).note == ""


def test_downloads_hold_exact_fractions_of_any_length():
    rows = rows_of(distributions.totals_sheet(asked("distributions?roll=2d6-7&mode=at_least")))
    assert rows[0] == ["2d6-7", "-5", "0.0277777777778", "1", "0.0277777777778", "1"]
    assert rows[-1][-1] == "1/36"
    exactly = rows_of(distributions.target_sheet(asked("distributions?roll=6000d6&target=6000")))[0]
    assert gmpy2.mpq(exactly[-1]) == gmpy2.mpq(1, 6**6000) and "e-4669" in exactly[-2]
    assert rows_of(matchup.odds_sheet(asked("matchup")))[0][-1] == "48679795/84934656"


def test_battle_downloads():
    endings = rows_of(attack.endings_sheet(Attack(3, 2, RiskRules(), 0)))
    assert sum(Fraction(row[-1]) for row in endings if row[0] == "Conquer") == Fraction(
        6610505, 10077696
    )
    grid = rows_of(outlook.grid_sheet(Attack(1000, 1, RiskRules(), 0)))
    assert all(0 < float(cell) < 1 for row in grid for cell in row[1:])


def test_armies_needed_allow_for_the_stop_loss_and_the_army_at_home():
    rows = outlook.view(Attack(20, 50, RiskRules(), 5, full_dice=False), 80).needed.rows
    assert ["80% (your aim)", "58", "59"] in rows


def test_dice_counts_vary_around_the_roll_and_skip_impossible_ones():
    (counts,) = dice_counts.view(asked("matchup?a=/r+4d6kh3%2B1&b=1,2,9")).charts
    assert counts.rows[:2] == [("a", "/r 3d6kh3+1"), ("a", "/r 4d6kh3+1")]
    assert counts.columns[:2] == [("b", "1d{1,2,9}"), ("b", "2d{1,2,9}")]
    assert counts.asked == (1, 0)


def test_names_stay_text():
    question = asked("tournament?die=<b>x</b>:2&die==1%2B1:1")
    dice, view = question.dice, tournament.view(question)
    page = markup.printable("t", dice, view.rotation).decode() + markup.answer_html(view.answer)
    assert "<b>x</b>" not in page + str(plotly_json.figure(view.heatmap)) + str(
        plotly_json.figure(view.graph)
    )
    assert b",'=1+1," in csv_bytes(tournament.pairs_sheet(question))


def test_grime_crib_sheet_has_one_gap_with_the_choice_of_rolls():
    question = asked("picker?set=grime&rival=Red&rival=Blue&rolls=either")
    picks = [row[1] for row in picker.crib(question).rows]
    assert (len(picks), picks.count("No die beats them")) == (10, 1)


def test_surprises():
    figures = [
        "2/3",
        "9 of the 10",
        "21 of the 21",
        "17/36",
        "5/9",
        "3 of the 3",
        "11 of the 11",
        "11 of its 11",
        "969 of the 969",
    ]
    for id, figure in zip(CATALOGUE, figures, strict=True):
        assert figure in credit_and_surprise(id)


@pytest.mark.parametrize(
    "typed",
    ["2d6+3", "3+d6", "d6!+d4+1", "2d6 + 3", "4d6+d1", "2d6[fire bolt]+3", "/r 2d6+(1) # 2 a 3"],
)
def test_a_plus_typed_into_a_link_is_restored(typed):
    assert from_link(typed.replace("+", " ")) == typed


@pytest.mark.parametrize(
    "typed", ["2d6 3", "4d6kh 3", "output 2d6", *(r for rolls in GUIDE.values() for r in rolls)]
)
def test_links_give_back_what_was_typed(typed):
    assert from_link(to_link(typed)) == typed
