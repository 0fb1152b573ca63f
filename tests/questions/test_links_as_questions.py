import pickle
import subprocess
import sys

import pytest

from dicecore import dice_set
from dicecore.exact import budget
from dicecore.questions.rolls import distributions, matchup
from dicecore.questions.rolls.sweeps import dice_counts
from dicecore.risk.battles import Attack
from dicecore.rolls import chosen_reading, recent_results
from tests.asking import asked, reading

PAGES = "distributions matchup risk_battle risk_round tournament picker play designer".split()


@pytest.mark.parametrize("page", PAGES)
def test_a_question_is_an_immutable_value(page):
    question = asked(page)
    assert {question} == {pickle.loads(pickle.dumps(question))} == {asked(f"{page}?other=1")}
    with pytest.raises(AttributeError):
        setattr(question, question.__slots__[0], None)


def test_questions_and_their_views_need_no_streamlit():
    code = (
        f"import sys; from tests.asking import asked; [*map(asked, {PAGES})]; "
        "from dicecore.questions import home; from dicecore.questions.rolls import matchup; "
        "matchup.view(asked('matchup')); "
        "print({'streamlit', 'plotly'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_problem_is_named_beside_its_field_and_no_question_is_asked():
    read = reading("distributions?roll=d6&roll=2d&mode=up&target=1.5")
    assert read.question is None and list(read.problems) == ["roll-1", "mode", "target"]
    assert read.fields["roll-1"].value == "2d" and read.fields["target"].value == "1.5"


def test_a_bad_side_question_leaves_the_main_one_and_is_not_answered_for_its_default():
    read = reading("risk_battle?confidence=lots")
    assert list(read.problems) == ["confidence"]
    assert (read.question.attack, read.question.confidence) == (Attack(10, 8), None)


def test_an_edit_builds_on_the_link_as_it_is_now():
    second = reading("distributions").fields["roll-1"]
    assert second.changes({"roll": ["d20", "d4"]}, "d8") == {"roll": ["d20", "d8"]}
    assert second.changes({}, "d8") == {"roll": ["3d6", "d8"]}


def test_own_dice_start_as_those_on_show_and_end_the_game():
    changes = reading("play?set=grime&seed=luck-0123abcd&played=5").fields["set"].changes({}, "own")
    assert changes["played"] == changes["seed"] == changes["pick"] == []
    query = "&".join(f"die={one}" for one in changes["die"])
    assert asked(f"play?{query}").bet.dice == dice_set("grime")


@pytest.fixture
def evaluations(monkeypatch):
    texts, work_out = [], chosen_reading.distribution_of
    monkeypatch.setattr(
        chosen_reading,
        "distribution_of",
        lambda root, text, values: texts.append(text) or work_out(root, text, values),
    )
    recent_results.make_room()
    recent_results._recent.clear()
    return texts


def test_a_roll_is_evaluated_once_for_all_its_views(evaluations):
    question = asked("matchup?a=5d6&b=4d8")
    for view in (matchup.view, matchup.margin, dice_counts.view, matchup.odds_sheet):
        view(question)
    assert evaluations.count("5d6") == evaluations.count("4d8") == 1


def test_even_a_large_roll_is_kept_for_a_new_target_and_charged_the_same(evaluations):
    charges = []
    for more in ("", "", "&target=9", "&mode=at_most"):
        with budget.request() as account:
            distributions.target_sheet(asked(f"distributions?roll=2000d6{more}"))
        charges.append(account.spent)
    assert evaluations == ["2000d6"] and charges[0] == pytest.approx(charges[1])
    distributions.view(asked("distributions?roll=d6"))
    assert [*recent_results._recent, *recent_results._latest] == [("d6", None, ())]
