from fractions import Fraction as F
from hashlib import sha256
from itertools import count, product

import pytest

from dicecore import DiceError, dice_set, die, limits
from dicecore.exact.distribution import faces_of
from dicecore.frozen import Frozen
from dicecore.rooms.rounds import score_of
from dicecore.rooms.rules import Move, Room, Step, check_dice
from dicecore.sets.catalogue import CATALOGUE


class Table:
    def __init__(self, set="grime", players="ab", steps=0):
        self.room, self.clock = Room("BCDFG", Frozen(dice_set(set)), "seed", "host"), count(10)
        for who in players:
            self.play(who, "join")
        self.step(steps)

    def play(self, who, *what, at=None):
        move = Move(who, next(self.clock) if at is None else at, list(what))
        return self.room.allows(move) and not self.room.apply(move)

    def step(self, times=1):
        for _ in range(times):
            assert self.play("host", "next", self.room.stage)

    def pick(self, who, name):
        return self.play(who, "pick", self.room.round.id, name)

    def roll(self, who, times=1):
        round = self.room.round
        for _ in range(times):
            assert self.play(
                who, "roll", round.id, len(round.rolls_of(self.room.players[who].number))
            )


def test_the_steps_run_through_both_twists_and_end():
    table, seen = Table(), []
    while table.play("host", "next", table.room.stage):
        seen.append(table.room.step.name)
    assert seen == ["GUESS", *["PICK", "ROLL", "REVEAL"] * 3]
    assert [(bool(r.held), r.times) for r in table.room.rounds] == [
        (False, 1),
        (True, 1),
        (True, 2),
    ]


@pytest.mark.parametrize("set", [id for id in CATALOGUE if id != "nineteen"])
def test_every_duel_has_the_odds_that_counting_gives(set):
    dice = dice_set(set)
    check_dice(dice)

    def chance(a, b, times):
        ours, theirs = ([*map(sum, product(faces_of(dice[n]), repeat=times))] for n in (a, b))
        return F(sum(x > y for x in ours for y in theirs), len(ours) * len(theirs))

    first, *_ = rounds = Table(set, steps=8).room.rounds
    for round in rounds:
        for name, (house, odds) in round.duels.items():
            assert (odds.win, odds.loss) == tuple(
                chance(*p, round.times) for p in [(name, house), (house, name)]
            )
    for name, (_, odds) in first.duels.items():
        best = max(
            chance(other, name, 1) - chance(name, other, 1) for other in dice if other != name
        )
        assert odds.loss - odds.win == best


def test_a_retry_and_a_double_tap_each_count_once():
    table = Table(steps=3)
    table.pick("a", "Red")
    id = table.room.round.id
    assert table.play("a", "roll", id, 0, at=100)
    assert not table.play("a", "roll", id, 0, at=105)
    assert not table.play("a", "roll", id, 1, at=100.2)
    assert table.play("host", "real", id, "tap", "Red", "v")
    assert not table.play("host", "real", id, "tap", "Red", "v")
    stage = table.room.stage
    assert table.play("host", "next", stage) and not table.play("host", "next", stage)
    assert not table.play("a", "roll", id, 0)  # heard before the reveal, so it needs no apology
    assert len(table.room.round.rolls) == 2


def test_one_phone_has_only_so_many_rolls():
    table = Table(steps=3)
    table.pick("a", "Red")
    table.roll("a", limits.MAX_PLAYER_ROLLS)
    with pytest.raises(DiceError, match="all 100 rolls"):
        table.roll("a")


@pytest.mark.parametrize(
    "move",
    [
        ("next", 3),
        ("pause", 1),
        ("restart", 3),
        ("remove", 2),
        ("promote", 1),
        ("real", 2, "tap", "Red", "v"),
        ("back", 3),
    ],
)
def test_only_a_host_controls_the_room(move):
    table = Table(steps=3)
    with pytest.raises(DiceError, match="Only the host"):
        table.play("a", *move)
    table.play("host", "promote", 1)
    assert table.play("a", *move)
    table.play("host", "demote", 1)
    assert table.room.hosts == {"host"}


def test_a_move_that_does_not_count_is_refused_in_words():
    table = Table(steps=3)
    with pytest.raises(DiceError, match="moved on"):
        table.play("a", "guess", "Red")
    with pytest.raises(DiceError, match="Pick a die first"):
        table.roll("a")
    table.pick("a", "Red")
    table.roll("a")
    with pytest.raises(DiceError, match="keep your die"):
        table.pick("a", "Blue")
    table.play("host", "pause", 1)
    with pytest.raises(DiceError, match="paused"):
        table.roll("a")
    table.play("host", "remove", 1)
    with pytest.raises(DiceError, match="aren't playing"):
        table.roll("a")
    assert not table.play("a", "join") and [p.name for p in table.room.present] == ["Player 2"]
    assert table.play("host", "readmit", 1) and table.play("host", "pause", 0)
    table.roll("a")


@pytest.mark.parametrize(
    "name",
    [
        "ann",
        "\u0410nn",
        "The House",
        "Player 1",
        "x" * 21,
        "House\u3164",
        "Ho\u200duse",
        "H\u043euse",
        "\u041d\u041eU\u0405\u0415",
        "H0use",
        "The\u3164House",
        "PIayer 7",
        "Player 1\u200d7",
        "Player 7\u3164",
        "\u3164",
        "\u2800",
    ],
)
def test_a_nickname_cannot_pass_for_another(name):
    table = Table()
    table.play("a", "name", " Ann\n")
    with pytest.raises(DiceError, match="nickname"):
        table.play("b", "name", name)


def test_nicknames_in_any_script_are_kept_as_typed():
    names = [
        "Zoë",
        "Zoe",
        "Иван",
        "李",
        "🎲",
        "👩\u200d👧",
        "Mouse",
        "Al",
        "Ali",
        "R2",
        "Playful 1",
    ]
    table = Table(players=names)
    assert all(table.play(name, "name", name) for name in names)
    assert [player.name for player in table.room.present] == names


def test_no_number_of_joins_closes_a_room(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOM_MOVES", 401)
    table = Table(players="")
    for number in range(1, 401):
        assert table.play(f"pest {number}", "join") and table.play("host", "remove", number)
    assert table.play("honest", "join") and table.play("honest", "name", "Ann")


def test_real_dice_are_scored_and_undone_among_the_others():
    table = Table(steps=3)
    round = table.room.round
    for taps, result in enumerate("vhht"):
        table.play("host", "real", round.id, str(taps), "Blue", result)
    table.pick("a", "Red")
    table.roll("a")
    table.play("host", "untally", round.id, "4")
    assert score_of(roll for roll in round.rolls if roll.player is None) == (1, 2, 0)
    assert round.chance() == (3 * F(1, 3) + F(11, 36)) / 4


def test_starting_again_keeps_the_players_and_changes_the_seed():
    table = Table(steps=2)
    before = table.room.round
    table.play("host", "restart", table.room.stage)
    assert table.room.step is Step.LOBBY and len(table.room.present) == 2
    table.step(2)
    assert table.room.round.seed != before.seed
    assert sha256(before.seed.encode()).hexdigest().startswith(before.fingerprint)


def test_a_room_has_limits():
    table = Table(players=map(str, range(limits.MAX_ROOM_PLAYERS)))
    with pytest.raises(DiceError, match="full"):
        table.play("late", "join")
    for dice in ({"A": die([1])}, {"A": die(range(21)), "B": die([1])}):
        with pytest.raises(DiceError):
            check_dice(dice)
