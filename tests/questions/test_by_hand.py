"""A round of Risk by hand, and armies as they stand on the board."""

from collections import Counter
from itertools import product

import pytest

from dicecore import RiskRules
from dicecore.questions.battles import by_hand
from tests.visiting import field, text_of, visit


def armies_lost(attack, defence, bonus=0):
    ours = sorted(attack, reverse=True)
    ours[0] += bonus
    return sum(a <= d for a, d in zip(ours, defence, strict=False))


@pytest.mark.parametrize(
    ("dice", "defend", "rolled", "bonus"),
    [(3, 2, (5, 3), 0), (3, 2, (6, 6), 1), (2, 2, (2, 1), 0), (3, 1, (4,), 0), (1, 2, (3,), 1)],
)
def test_each_cell_has_its_ways_and_its_result(dice, defend, rolled, bonus):
    found = by_hand.view(dice, defend, RiskRules(attack_bonus=bonus), rolled)
    rolls = list(product(range(1, 7), repeat=dice))
    tops = Counter(tuple(sorted(roll, reverse=True)[: len(rolled)]) for roll in rolls)
    for top, ways in tops.items():
        row, column = by_hand.place_of(top)
        assert found.attack.printed[row][column] == str(ways)
        lost = armies_lost(top, rolled, bonus)
        assert found.attack.shades[row][column] == 1 - 2 * lost / len(rolled)
    ends = Counter(armies_lost(roll, rolled, bonus) for roll in rolls)
    shares = [share.chance * len(rolls) for share in found.answer.shares]
    assert shares == [ends[lost] for lost in range(len(rolled) + 1)]


def test_the_rows_add_up_to_the_round():
    total, *rows = by_hand.view(3, 2, RiskRules(), (5, 3)).sums.rows
    assert (
        total[1:] == ["2,890", "2,611", "2,275"]
        and ["5 and 3", "2 × 64", "2 × 71", "2 × 81"] in rows
    )
    products = [[cell.split(" × ") for cell in row[1:]] for row in rows]
    sums = [sum(int(a) * int(b) for a, b in column) for column in zip(*products, strict=True)]
    assert sums == [2890, 2611, 2275]


def test_the_page_takes_the_defenders_dice_in_either_order_or_says_why_it_cannot():
    said = "Against 5 and 3, the attacker wins both in 64 of 216 rolls, one in 71 and none in 81."
    assert said in text_of(visit("risk_round?defender_high=3&defender_low=5"))
    assert "no room for more" in text_of(visit("risk_round?rules=capital"))


def test_armies_are_typed_as_they_stand_and_the_link_holds_the_attackers():
    app = visit("risk_battle?attackers=10")
    assert field(app, "attackers").value == "11"
    for typed in ("4", "4.0"):
        field(app, "attackers").input(typed).run()
        assert app.query_params["attackers"] in ("3", ["3"]) and "3 attackers will" in text_of(app)
    field(app, "attackers").input("1").run()
    assert field(app, "attackers").value == "1" and "needs 2" in text_of(app)
    app = visit("risk_battle?ask=waves&waves=2")
    field(app, "waves").input("6, 6").run()
    assert "so 5 and 5 attack" in text_of(app) and "65.95%" in text_of(app)
