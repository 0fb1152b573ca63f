"""Each public name, with its arguments and a result."""

import inspect
import subprocess
import sys
from fractions import Fraction as F
from operator import attrgetter

import pytest

import dicecore
from dicecore import (
    Battle,
    Design,
    DiceError,
    Distribution,
    NotationError,
    Odds,
    RiskRules,
    TooLargeError,
    Tournament,
    best_cycle,
    compare,
    dice_set,
    die,
    evaluate,
    extended_efron,
    guaranteed_set,
    highest,
    multiplayer_dice,
    read_dice,
    realize,
    risk_battle,
    risk_grid,
    risk_path,
    risk_round,
    risk_rules,
)

# Arguments that go by position or name; then, after *, by name only. ? marks one with a default.
ARGUMENTS = {
    "Distribution": "weights",
    "Distribution.at_least": "self n",
    "Distribution.at_most": "self n",
    "Distribution.quantile": "self p",
    "Odds": "win tie loss",
    "RiskRules": "* attack_sides? defend_sides? max_attack_dice? max_defend_dice? ties? "
    "attack_bonus? defend_bonus? defender_chooses?",
    "Tournament": "dice * rolls?",
    "Tournament.beats": "self a b",
    "Tournament.counters": "self rivals",
    "Tournament.coverage": "self m",
    "Tournament.cycles": "self limit?",
    "Tournament.odds": "self a b",
    "Tournament.table_odds": "self names",
    "best_cycle": "* dice faces seconds? progress?",
    "compare": "a b",
    "dice_set": "id",
    "die": "faces",
    "evaluate": "text dialect? values?",
    "extended_efron": "n",
    "guaranteed_set": "rivals * seconds? progress?",
    "highest": "base * dice keep",
    "multiplayer_dice": "n",
    "read_dice": "text_or_bytes",
    "realize": "edges * seconds? progress?",
    "risk_battle": "attackers defenders rules? * stop_at? full_dice? exact?",
    "risk_grid": "attackers defenders rules?",
    "risk_path": "attackers territories rules?",
    "risk_round": "attack_dice defend_dice rules?",
    "risk_rules": "id",
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_every_released_way_to_call_still_binds(name):
    assert name.partition(".")[0] in dicecore.__all__
    signature = inspect.signature(attrgetter(name)(dicecore))
    placed, _, named = (part.split() for part in ARGUMENTS[name].partition("*"))
    every = {argument.rstrip("?"): argument for argument in placed + named}
    by_place = signature.bind(*placed, **{argument.rstrip("?"): argument for argument in named})
    assert by_place.arguments == signature.bind(**every).arguments == every
    signature.bind(**{key: None for key, argument in every.items() if "?" not in argument})


def test_rolls():
    roll = evaluate(text="2d4")
    assert dict(roll) == {n: F(4 - abs(n - 5), 16) for n in range(2, 9)}
    assert (roll.mean, roll.variance, roll.total, roll.cut_off) == (5, F(5, 2), 16, 0)
    assert (roll.at_least(n=7), roll.at_most(n=2), roll.quantile(p=0.5)) == (F(3, 16), F(1, 16), 5)
    assert dict(die(faces=[2, 2, -1]).weights) == {-1: 1, 2: 2}
    assert Distribution(weights={1: 2, 3: 2}) == die([1, 3])
    assert highest(base=die(range(1, 7)), dice=4, keep=3).mean == F(15869, 1296)
    assert evaluate("d6!").cut_off == F(1, 6**16)
    odds = compare(a=evaluate("d6"), b=evaluate("d4"))
    assert odds == Odds(win=F(7, 12), tie=F(1, 6), loss=F(1, 4)) and odds.favoured


def test_refusals():
    assert issubclass(DiceError, ValueError) and issubclass(NotationError, DiceError)
    with pytest.raises(NotationError) as refusal:
        evaluate("4d6kh5")
    assert refusal.value.position == 3 and "5d6kh5" in refusal.value.suggestions
    with pytest.raises(TooLargeError) as too_large:
        evaluate("999999d999999")
    assert isinstance(too_large.value, DiceError)


def test_risk():
    assert risk_rules(id="classic") == RiskRules()
    assert risk_rules("capital") == RiskRules(max_defend_dice=3)
    assert risk_rules("zombies") == RiskRules(ties="attacker")
    assert risk_rules("dutch") == RiskRules(defender_chooses=True)
    assert risk_round(3, 2) == {(0, 2): F(2890, 7776), (1, 1): F(2611, 7776), (2, 0): F(2275, 7776)}
    assert risk_round(3, 2, RiskRules(attack_sides=(8, 6)))[0, 2] == F(4880, 10368)
    assert risk_round(3, 2, RiskRules(defend_sides=8))[0, 2] == F(2890, 13824)
    assert risk_round(3, 2, RiskRules(attack_bonus=1))[0, 2] == F(3970, 7776)
    assert risk_round(3, 2, RiskRules(defend_bonus=1))[0, 2] == F(1860, 7776)
    withdrawing = risk_battle(4, 1, stop_at=3, full_dice=False, exact=True)
    assert isinstance(withdrawing, Battle) and withdrawing.conquer == F(5, 12)
    assert withdrawing.endings == {(4, 0): F(5, 12), (3, 1): F(7, 12)}
    assert risk_battle(5, 3, stop_at=3).conquer == pytest.approx(0.453, abs=5e-4)
    assert risk_battle(100, 100).conquer == pytest.approx(0.824362866125, abs=1e-12)
    grid = risk_grid(10, 8)
    assert grid.shape == (11, 9) and grid[3, 2] == pytest.approx(6610505 / 10077696, abs=1e-12)
    path = risk_path(20, [3, 5, 2, 4])
    assert path.conquer == path.steps[3] == pytest.approx(0.820221887104, abs=1e-12)
    assert sum(path.survivors.values()) == pytest.approx(path.conquer)


def faces(dice):
    return {
        name: [x for x, n in one.weights.items() for _ in range(n)] for name, one in dice.items()
    }


def test_sets():
    sizes = {"efron": 4, "grime": 5, "oskar": 7, "miwin": 3, "magic": 3, "rowett": 3}
    sizes |= {"go_first": 4, "sicherman": 2, "nineteen": 19}
    assert {id: len(dice_set(id=id)) for id in sizes} == sizes
    assert faces(extended_efron(n=5))["D"] == [3, 3, 5, 5, 5, 5]
    assert faces(multiplayer_dice(n=7))["A"] == [7, 7, 11, 11, 15, 15]
    assert faces(read_dice("Red, 4, 4, 9\nBlue: 2 7")) == {"Red": [4, 4, 9], "Blue": [2, 7]}
    oskar = Tournament(dice_set("oskar"))
    assert oskar.odds("G", "A") == Odds(F(5, 9), F(0), F(4, 9)) and oskar.beats("G", "A")
    assert (oskar.counters(["A", "B"]), oskar.coverage(2)) == (["G"], (21, 21))
    assert oskar.table_odds("GAB"[i] for i in range(3)) == {
        "G": F(11, 27),
        "A": F(10, 27),
        "B": F(2, 9),
    }
    assert Tournament(dice_set("efron")).cycles() == [("A", "C", "D"), ("A", "B", "C", "D")]
    assert Tournament(dice_set("grime"), rolls=2).odds("Blue", "Red").win == F(85, 144)


def test_searches():
    stages = []
    cycle = best_cycle(dice=3, faces=3, seconds=60, progress=stages.append)
    assert isinstance(cycle, Design) and cycle.proved and list(cycle.dice) == ["A", "B", "C"]
    assert stages and all(isinstance(stage, str) for stage in stages)
    wished = realize([("x", "y"), ("y", "z"), ("z", "x")], seconds=60, progress=stages.append)
    assert wished.proved and Tournament(wished.dice).cycles() == [("x", "y", "z")]
    guaranteed = guaranteed_set(2, seconds=60, progress=stages.append)
    assert Tournament(guaranteed.dice).coverage(2) == (21, 21)


def test_the_command_keeps_its_flags():
    usage = subprocess.check_output([sys.executable, "-m", "dicecore", "--help"], text=True)
    assert "--port" in usage and "--meetup" in usage
