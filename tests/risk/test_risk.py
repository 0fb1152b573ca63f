from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecore import (
    DiceError,
    RiskRules,
    TooLargeError,
    risk_battle,
    risk_grid,
    risk_path,
    risk_round,
    risk_rules,
)
from dicecore.risk.battles import Attack, armies_needed, fought
from dicecore.risk.campaigns import attacks_in_turn, read_path
from dicecore.risk.choosing import ChoosingChain
from dicecore.risk.following import REST, Fight
from dicecore.risk.rounds import double_loss_by_pairs

# Osborne, "Markov Chains for the RISK Board Game Revisited" (2003), table 3.
OSBORNE = """
 .417 .106 .027 .007 .002 .000 .000 .000 .000 .000
 .754 .363 .206 .091 .049 .021 .011 .005 .003 .001
 .916 .656 .470 .315 .206 .134 .084 .054 .033 .021
 .972 .785 .642 .477 .359 .253 .181 .123 .086 .057
 .990 .890 .769 .638 .506 .397 .297 .224 .162 .118
 .997 .934 .857 .745 .638 .521 .423 .329 .258 .193
 .999 .967 .910 .834 .736 .640 .536 .446 .357 .287
1.000 .980 .947 .888 .818 .730 .643 .547 .464 .380
1.000 .990 .967 .930 .873 .808 .726 .646 .558 .480
1.000 .994 .981 .954 .916 .861 .800 .724 .650 .568
"""
DUTCH = risk_rules("dutch")


@pytest.mark.parametrize(
    ("dice", "rules", "ways"),
    [
        ((1, 1), {}, [15, 21]),
        ((1, 2), {}, [55, 161]),
        ((1, 3), {}, [225, 1071]),
        ((2, 1), {}, [125, 91]),
        ((2, 2), {}, [295, 420, 581]),
        ((2, 3), {}, [979, 1981, 4816]),
        ((3, 1), {}, [855, 441]),
        ((3, 2), {}, [2890, 2611, 2275]),
        ((3, 3), {}, [6420, 10017, 12348, 17871]),
        ((3, 2), {"attack_sides": 8}, [11740, 4417, 2275]),
        ((3, 2), {"defend_bonus": 1}, [465, 794, 685]),
    ],
)
def test_known_rounds(dice, rules, ways):
    expected = {(lost, min(dice) - lost): Fraction(w, sum(ways)) for lost, w in enumerate(ways)}
    assert risk_round(*dice, RiskRules(**rules)) == expected


def test_where_the_double_loss_comes_from():
    ways = {pairs: chance * 7776 for pairs, chance in double_loss_by_pairs(RiskRules()).items()}
    assert ways == {(True, True): 126, (True, False): 280, (False, True): 315, (False, False): 1554}


def test_osborne_table():
    published = np.array(OSBORNE.split(), dtype=float).reshape(10, 10)
    battles = [[risk_battle(a, d).conquer for d in range(1, 11)] for a in range(1, 11)]
    assert (np.round(risk_grid(10, 10)[1:, 1:], 3) == published).all()
    assert (np.round(battles, 3) == published).all()


@pytest.mark.parametrize(
    ("attackers", "defenders", "rules", "stop_at", "conquer"),
    [
        (100, 100, "classic", 0, 0.824362866125),
        (1000, 1000, "classic", 0, 0.998911323429),
        (20, 10, "classic", 5, 0.876961836992),
        (30, 15, "capital", 0, 0.697851324759),
        (300, 800, "zombies", 0, 0.88973326217),
        (10, 10, "dutch", 0, 0.452924426215),
    ],
)
def test_known_battles(attackers, defenders, rules, stop_at, conquer):
    battle = risk_battle(attackers, defenders, risk_rules(rules), stop_at=stop_at, full_dice=False)
    grid = risk_grid(attackers, defenders, risk_rules(rules))
    assert battle.conquer == pytest.approx(conquer, abs=1e-11)
    assert grid[attackers - stop_at, defenders] == pytest.approx(battle.conquer, abs=1e-12)
    assert sum(battle.endings.values()) == pytest.approx(1, abs=1e-12)


def test_other_known_answers():
    assert risk_battle(3, 2, exact=True).conquer == Fraction(6610505, 10077696)
    assert armies_needed(risk_grid(100, 50), 50, 0.8) == 53
    assert armies_needed(risk_grid(52, 50), 50, 0.8) is None
    assert risk_path(20, [3, 5, 2, 4]).conquer == pytest.approx(0.820221887104, abs=1e-12)


def test_dutch_defender_ducks_high_pairs():
    choice = ChoosingChain(DUTCH, 30, 30).choice(30, 30, 3)
    assert {top for top, dice in choice.items() if dice == 1} == {
        (5, 4),
        (5, 5),
        (6, 4),
        (6, 5),
        (6, 6),
    }


@pytest.mark.parametrize(
    ("rules", "attackers", "defenders"),
    [
        ("classic", 100, 100),
        ("capital", 120, 70),
        ("dutch", 100, 100),
        ("dutch", 200, 12),
        ("dutch", 9, 200),
    ],
)
def test_floats_agree_with_fractions(rules, attackers, defenders):
    exact = risk_battle(attackers, defenders, risk_rules(rules), exact=True)
    rounded = risk_battle(attackers, defenders, risk_rules(rules))
    assert sum(exact.endings.values()) == 1
    assert (
        sum(abs(chance - rounded.endings.get(end, 0)) for end, chance in exact.endings.items())
        < 1e-12
    )


def rolled_hands(sides, dice, bonus):
    sizes = ([*sides] + [sides[-1]] * dice)[:dice] if isinstance(sides, tuple) else [sides] * dice
    hands = [sorted(roll, reverse=True) for roll in product(*(range(1, s + 1) for s in sizes))]
    counts = Counter((hand[0] + bonus, *hand[1:]) for hand in hands)
    return [(hand, Fraction(n, len(hands))) for hand, n in counts.items()]


def brute_force_endings(attackers, defenders, rules, stop_at=0, full_dice=False):
    @cache
    def endings(a, d):
        if a <= stop_at or d == 0:
            return {(a, d): Fraction(1)}
        result = Counter()
        rolling = a if full_dice else a - stop_at
        attack_dice, most = min(rolling, rules.max_attack_dice), min(d, rules.max_defend_dice)
        for attack, p in rolled_hands(rules.attack_sides, attack_dice, rules.attack_bonus):
            options = [against(a, d, attack, n) for n in range(most, 0, -1)]
            options = options if rules.defender_chooses else options[:1]
            best = min(options, key=lambda ends: sum(q for end, q in ends.items() if not end[1]))
            result.update({end: p * q for end, q in best.items()})
        return result

    def against(a, d, attack, dice):
        after = Counter()
        for defence, p in rolled_hands(rules.defend_sides, dice, rules.defend_bonus):
            pairs = list(zip(attack, defence, strict=False))
            won = sum(x > y or (x == y and rules.ties == "attacker") for x, y in pairs)
            after[a - len(pairs) + won, d - won] += p
        result = Counter()
        for state, p in after.items():
            result.update({end: p * q for end, q in endings(*state).items()})
        return result

    return dict(endings(attackers, defenders))


@st.composite
def house_rules(draw):
    fields = {}
    for side in ("attack", "defend"):
        most = fields[f"max_{side}_dice"] = draw(st.integers(1, 3))
        fields[f"{side}_sides"] = tuple(
            draw(st.lists(st.integers(2, 4), min_size=1, max_size=most))
        )
        fields[f"{side}_bonus"] = draw(st.sampled_from([0, 0, 1, -1, 4]))
    ties = draw(st.sampled_from(["attacker", "defender"]))
    return RiskRules(**fields, ties=ties, defender_chooses=draw(st.booleans()))


@settings(max_examples=200)
@given(house_rules(), st.integers(1, 6), st.integers(1, 5), st.integers(0, 4), st.booleans())
def test_battles_match_brute_force(rules, fighting, defenders, stop_at, full_dice):
    terms, stop = (
        (fighting + stop_at, defenders, rules),
        {"stop_at": stop_at, "full_dice": full_dice},
    )
    expected = brute_force_endings(*terms, **stop)
    exact = risk_battle(*terms, **stop, exact=True)
    assert dict(exact.endings) == expected
    assert exact.conquer == sum(p for (_, left), p in expected.items() if not left)
    rounded = risk_battle(*terms, **stop)
    assert dict(rounded.endings) == pytest.approx(expected, abs=1e-12)
    larger = Attack(6 + stop_at, 5, rules, **stop)
    on_the_grid = larger.grid()[terms[0] - larger.idle, defenders]
    assert on_the_grid == pytest.approx(exact.conquer, abs=1e-12)


@pytest.mark.parametrize(
    ("attackers", "defenders", "stop_at", "chance"),
    [(4, 1, 3, 0.6597), (3, 2, 1, 0.5660), (10, 8, 3, 0.5504)],
)
def test_full_dice(attackers, defenders, stop_at, chance):
    battle = risk_battle(attackers, defenders, stop_at=stop_at)
    assert battle.conquer == pytest.approx(chance, abs=5e-5)


@settings(max_examples=30)
@given(house_rules(), st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(1, 5))
def test_attacks_in_turn_match_brute_force(rules, waves, defenders):
    standing, so_far = {defenders: 1}, []
    for attackers in waves:
        before, standing = standing, Counter()
        for armies, p in before.items():
            for (_, left), q in brute_force_endings(attackers, armies, rules).items():
                standing[left] += p * q
        so_far.append(standing[0])
    assert attacks_in_turn(waves, defenders, rules)[0] == pytest.approx(so_far, abs=1e-12)


@pytest.mark.parametrize(
    "rules", [DUTCH, RiskRules(attack_sides=(8, 6), defend_bonus=1, ties="attacker")]
)
def test_seeded_battles_end_as_often_as_the_odds_say(rules):
    attack, ends = Attack(6, 4, rules, 1, True), Counter()
    fight = Fight(attack, "")
    for seed in range(3000):
        fight.rounds, fight.seed = [], str(seed)
        fight.play([REST])
        ends[fight.left] += 1 / 3000
    assert dict(ends) == pytest.approx(dict(fought(attack).endings), abs=0.02)


@settings(max_examples=30)
@given(house_rules(), st.integers(1, 6), st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_paths_match_brute_force(rules, attackers, territories):
    arrived, steps = {attackers + 1: 1}, []
    for defenders in territories:
        before, arrived = arrived, Counter()
        for armies, p in before.items():
            for (left, held), q in brute_force_endings(armies - 1, defenders, rules).items():
                if not held:
                    arrived[left] += p * q
        steps.append(arrived.total())
    path = risk_path(attackers, territories, rules)
    assert list(path.steps) == pytest.approx(steps, abs=1e-12)
    assert dict(path.survivors) == pytest.approx(dict(arrived), abs=1e-12)


@pytest.mark.parametrize("text", ["3,5,2", "3 5 2", "3; 5;2;", "3 -> 5->2", "3→5 ⇒ 2", "3>5 => 2"])
def test_paths_may_be_typed_many_ways(text):
    assert read_path(text) == [3, 5, 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: risk_battle(0, 3), "attackers must be at least 1"),
        (lambda: risk_battle(3, -1), "defenders must be at least 1"),
        (lambda: risk_battle(2.5, 3), "whole number"),
        (lambda: risk_battle(True, 3), "whole number"),
        (lambda: risk_battle(5, 3, stop_at=5), "Set it to 4 or less"),
        (lambda: risk_battle(5, 3, "classic"), "risk_rules"),
        (lambda: risk_round(4, 2), "at most 3"),
        (lambda: risk_path(5, []), "empty"),
        (lambda: risk_path(5, "3, -2"), "territory 2 must be at least 1"),
        (lambda: risk_path(5, "3, 2.5"), "territory 2 must be a whole number"),
        (lambda: risk_rules("nope"), "classic, capital"),
        (lambda: RiskRules(attack_sides=1), "at least 2"),
        (lambda: RiskRules(defend_sides=(6, 8, 6)), "3 die sizes"),
        (lambda: RiskRules(max_attack_dice=0), "at least 1"),
        (lambda: RiskRules(ties="nobody"), "Ties"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DiceError, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: risk_battle(10**9, 5),
        lambda: risk_grid(5, 10**9),
        lambda: risk_battle(1000, 1000, exact=True),
        lambda: risk_battle(900, 900, RiskRules(attack_sides=100, defender_chooses=True)),
        lambda: risk_path(2000, [2000] * 50, DUTCH),
        lambda: RiskRules(attack_sides=100, max_attack_dice=6),
    ],
)
def test_oversized_battles_are_refused(call):
    with pytest.raises(TooLargeError, match="limit"):
        call()
