"""The Risk battle page's questions."""

import pytest

from dicecore import RiskRules, risk_battle
from dicecore.questions.battles import attack, follow, outlook
from dicecore.risk.battles import Attack
from tests.asking import asked
from tests.questions.test_views import rows_of
from tests.visiting import field, files_to_save, press, text_of, visit


def test_a_stop_loss_rolls_all_dice_unless_that_is_switched_off():
    app = visit("risk_battle?attackers=5&defenders=3&stop_at=3")
    assert "conquer 3 defenders 45.3" in text_of(app) and "You roll all your dice" in text_of(app)
    field(app, "full_dice").set_value(False).run()
    assert "conquer 3 defenders 20.6" in text_of(app) and "attackers above 3" in text_of(app)


def test_a_link_with_a_path_asks_about_the_path_until_another_question_is_chosen():
    app = visit("risk_battle?attackers=20&path=3,5,2,4")
    assert "all 4 territories 82.02%" in text_of(app) and "will conquer" not in text_of(app)
    field(app, "ask").set_value("attack").run()
    assert "20 attackers will conquer 8 defenders" in text_of(app)


def test_a_battle_is_followed_undone_and_ranked():
    app = visit("risk_battle?ask=follow&attackers=3&defenders=2")
    assert "3 against 2: you conquer 65.60%" in text_of(app)
    assert "1 against 2: you conquer 10.61%" in text_of(press(app, "I lost 2"))
    press(app, "Undo tap")
    assert "2 against 1: you conquer 75.42%" in text_of(press(app, "One each"))
    # 37.17% keep all three, and 19.43% end with two: so 43.4% end worse.
    page = text_of(press(app, "They lost 1"))
    assert "2 attackers left" in page and "53rd percentile" in page and "43.40% end worse" in page


def test_we_roll_with_the_dice_shown_and_the_link_replays_them():
    app = press(visit("risk_battle?ask=follow&rules=dutch"), "Roll it for us")
    assert any('class="cube pips"' in element.proto.body for element in app.get("html"))
    assert "percentile" in text_of(press(app, "Roll to the end"))
    link = "risk_battle?ask=follow&rules=dutch&tally=roll,rest&seed="
    again = follow.view(asked(link + "".join(app.query_params["seed"])))
    assert again.answer.headline in text_of(app)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("ask=follow&attackers=1&tally=2-0", "Round 1 can't happen at 1 against 8"),
        ("ask=follow&tally=2-0,x", "can't be read"),
        ("ask=follow&tally=roll", "without their seed"),
        ("ask=waves&waves=5,0", "attackers in territory 2"),
        ("ask=defend&confidence=100", "No defence is certain"),
        ("ask=defend&attackers=2000&confidence=99.9&rules=zombies", "Even 2,000 armies"),
        ("rules=dutch&stop_at=3&confidence=100", "best number of dice, at 10 against 8"),
        ("attackers=1&defenders=1", "1 attacker left on average"),
        ("rules=zombies", "humans attacking zombies"),
        ("", "Balanced Blitz"),
    ],
)
def test_the_page_says(query, text):
    assert text in text_of(visit(f"risk_battle?{query}"))


def test_the_advice_for_a_round_is_for_its_dice():
    page = text_of(visit("risk_round?rules=dutch&attack=1"))
    assert "The attacker rolls 1 die" in page and "and 6" not in page


def test_downloads_name_their_battle_and_say_what_they_lack():
    question = asked("risk_battle?stop_at=3&full_dice=1&attack_sides=8,6&defend_bonus=-1")
    assert question.file("endings") == (
        "risk-10-v-8-house-attack-sides-8-6-defend-bonus-minus-1-stop-3-full-dice-endings"
    )
    files = [file for file in files_to_save(visit("risk_battle")) if not file.endswith(".png")]
    assert len(files) == 4 and all(file.startswith("risk-10-v-8-") for file in files)
    heavy = Attack(200, 200, RiskRules(max_defend_dice=3, defender_chooses=True))
    assert "would pass the limit of time" in attack.endings_sheet(heavy).columns[-1]
    grid = outlook.grid_sheet(Attack(2000, 2000))
    assert "down in steps of 10, defenders across in steps of 10" in grid.columns[0]
    cells = {cell for row in rows_of(grid) for cell in row}
    assert "<1e-300" in cells and "1e-300" not in cells


def test_exact_fractions_are_promised_only_where_they_come():
    largest = Attack(200, 200, stop_at=5, full_dice=True)
    assert attack.view(largest).endings.note.endswith("has exact fractions.")
    assert attack.endings_sheet(largest).columns[-1] == "Exact fraction"
    assert risk_battle(4, 1, stop_at=3, full_dice=True, exact=True).conquer * 1296 == 855
