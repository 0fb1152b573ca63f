"""Play and Risk at the table: uneven tallies, seeds, and fewer dice."""

from itertools import product

import pytest

from dicecore import dice_set
from dicecore.exact.distribution import faces_of
from dicecore.sets.game import house_pick, second_pick
from tests.visiting import field, press, text_of, visit


def test_a_match_of_two_ends_when_both_have_had_their_rolls():
    app = visit(f"play?set=oskar&pick=A&pick=B&game=real&tally={'h' * 20}&tally={'v' * 19}")
    assert "0 for Player 1, 1 for Player 2" in text_of(app) and "%" not in text_of(app)
    assert "Player 1 lost 0 to 20. Player 2 won 20 to 0." in text_of(press(app, "Player 2 won"))


@pytest.mark.parametrize("id", ["grime", "oskar", "efron", "miwin", "go_first"])
def test_the_second_pick_leaves_a_counter_wherever_counting_faces_finds_one(id):
    dice = dice_set(id)

    def beats(a, b):
        return sum((x > y) - (x < y) for x, y in product(faces_of(dice[a]), faces_of(dice[b]))) > 0

    for first in dice:
        good = {b for b in dice for a in dice if b != first and beats(a, first) and beats(a, b)}
        second = second_pick(dice, first, [1])
        assert second in (good or set(dice) - {first})
        assert house_pick(dice, [first, second], [1]).beats_all == bool(good)


@pytest.mark.parametrize("query", ["pick=Red", "pick=Red&rolls=2", "pick=Red&house=Blue"])
def test_a_second_player_is_seated_against_a_house_that_can_play(query):
    app = press(visit(f"play?{query}"), "Add a second player")
    assert "against Red and" in text_of(app) and "no counter" not in text_of(app)
    assert "against Red." in text_of(press(app, "Back to one player")).replace(" each", "")


def test_another_seed_starts_another_game():
    app = visit("play?pick=Red&seed=a&played=7")
    field(app, "seed").input("b").run()
    assert "After" not in text_of(app) and field(app, "seed").value == "b"


@pytest.mark.parametrize("seed", ["luck-of-the-irish", "luck-0123abcd"])
def test_a_typed_seed_is_kept_however_it_looks(seed):
    app = visit("play")
    field(app, "seed").input(seed).run()
    for tap in ("Pick Red", "Roll 10", "New game", "Add a second player"):
        assert field(press(app, tap), "seed").value == seed


def test_a_round_with_fewer_dice_is_recorded():
    app = visit("risk_battle?ask=follow&attackers=4&defenders=2")
    assert "3 against 2: you conquer 65.60%" in text_of(press(app, "I lost 1"))
    press(app, "They lost 1")
    usable = {button.label for button in app.button if not button.disabled}
    assert "They lost 1" in usable and not usable & {"I lost 2", "One each", "They lost 2"}


def test_four_dice_become_the_nearest_legal_count_under_classic_rules():
    app = visit("risk_round?rules=house&max_attack_dice=4&max_defend_dice=4&attack=4&defend=4")
    field(app, "rules").set_value("classic").run()
    assert not app.error and (field(app, "attack").value, field(app, "defend").value) == ("3", "2")
    for words in ("37.17%", "3 attack dice, so this is for 3, not 4", "for 2, not 4"):
        assert words in text_of(app)
    field(app, "rules").set_value("house").run()
    assert "4 dice against 4" in text_of(app) and "not 4" not in text_of(app)
