"""Stepping back, Undo, and the tally of real dice."""

import csv
import html
import re
from base64 import b64decode
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from dicecore import DiceError, limits
from dicecore.errors import StoreDownError
from dicecore.rooms.rules import Step
from dicecore.rooms.store import Store
from tests.rooms.test_rules import Table
from tests.rooms.test_screens import PHONE, Meetup
from tests.visiting import text_of, visit


def everything(room):
    rounds = [(r.id, r.seed, r.revealed, r.picks, r.rolls) for r in room.game.begun]
    place = (room.step, len(room.rounds), room.paused)
    return deepcopy((place, room.players, room.hosts, room.guesses, room.game.changes, rounds))


def tallies(room):
    return Counter(
        (round.id, roll.tallied_by, roll.die, roll.result)
        for round in room.game.begun
        for roll in round.rolls
        if roll.player is None
    )


@pytest.mark.parametrize("seed", range(20))
def test_each_tap_counts_once_and_undo_restores_exactly_what_was_there(seed):
    random, table = Random(seed), Table(players="abcde", steps=3)
    room, sent, standing = table.room, [], []
    table.play("host", "promote", 1)

    def attempt(who, *what):
        try:
            return table.play(who, *what)
        except DiceError:
            return False

    for turn in range(400):
        host, who = random.choice(["host", "a"]), random.choice("abcde")
        die, number = random.choice(list(room.dice)), room.players[who].number
        round = random.choice(room.game.begun)  # a tap may come late
        match random.choice(["tap", "tap", "untap", "resend", "play", "play", "step", "slip"]):
            case "tap" if die in round.duels:
                result = random.choice("vht")
                sent.append((host, "real", round.id, f"tap {turn}", die, result))
                standing.append((round.id, host, die, result))
                table.play(*sent[-1])
            case "untap":
                sent.append((host, "untally", round.id, f"tap {turn}"))
                if own := [n for n, tap in enumerate(standing) if tap[:2] == (round.id, host)]:
                    del standing[own[-1]]
                table.play(*sent[-1])
            case "resend" if sent:
                table.play(*random.choice(sent))
            case "play":
                attempt(who, "name", f"{who * 3}{turn % 3}")
                attempt(who, "guess", die)
                attempt(who, "pick", round.id, die)
                attempt(who, "roll", round.id, len(round.rolls_of(number)))
            case "step":
                table.play(host, *random.choice([(k, room.stage) for k in ("next", "back")]))
                table.play(host, "pause", int(random.random() < 0.1))
            case "slip":
                undos = []
                for _ in range(random.randint(1, 3)):
                    before, count = everything(room), len(room.undoable)
                    kind = random.choice(["restart", "remove", "remove-from"])
                    table.play(
                        "host", kind, room.stage if kind == "restart" else random.randint(1, 5)
                    )
                    if len(room.undoable) > count:
                        undos.append((room.undoable[-1].id, before))
                    else:
                        assert everything(room) == before
                for id, before in reversed(undos):
                    assert table.play("host", "restore", id)
                    assert not table.play("host", "restore", id)
                    assert everything(room) == before
        assert tallies(room) == Counter(standing)
    assert standing


def test_the_host_steps_back_from_the_end_to_the_lobby_and_on_again_with_all_kept():
    table = Table(steps=1)
    room, places = table.room, []
    table.play("a", "guess", "Red")
    while not room.is_over:
        places.append((room.step, len(room.rounds)))
        table.step()
        if room.step is Step.ROLL:
            table.pick("a", "Blue")
            table.roll("a", 3)
    before = everything(room)
    for place in [*reversed(places), (Step.LOBBY, 0)]:
        stage = room.stage
        assert table.play("host", "back", stage) and not table.play("host", "back", stage)
        assert (room.step, len(room.rounds)) == place
    assert not table.play("host", "back", room.stage)
    table.step(10)
    assert everything(room) == before


def test_undo_never_wipes_a_newer_game_or_overfills_the_room(monkeypatch):
    table = Table(steps=1)
    room = table.room
    table.play("a", "guess", "Red")
    table.play("host", "restart", room.stage)
    table.step()
    (restart,) = room.undoable
    table.play("a", "guess", "Blue")
    assert not table.play("host", "restore", restart.id) and room.guesses == {1: "Blue"}

    table.play("a", "name", "Ann")
    table.play("host", "remove", 1)
    table.play("b", "name", "Ann")
    with monkeypatch.context() as patch, pytest.raises(DiceError, match="full"):
        patch.setattr(limits, "MAX_ROOM_PLAYERS", 1)
        table.play("host", "restore", room.undoable[-1].id)
    table.play("host", "restore", room.undoable[-1].id)
    assert [player.name for player in room.present] == ["Player 1", "Ann"]


@pytest.fixture
def meetup(tmp_path):
    found = Meetup(f"sqlite:///{tmp_path}/rooms.sqlite")
    found.reply(PHONE)
    return found


def results(meetup):
    sheet = b64decode(meetup.tap(meetup.host, "Download")["file"]).decode("utf-8-sig")
    return list(csv.DictReader(sheet.splitlines()))


def test_rolls_after_a_reveal_have_a_new_seed_and_every_replay_link_stays(meetup):
    for label in "Start Next Blue Next Roll Roll Roll Reveal Back Roll Roll".split():
        meetup.tap(PHONE if label in ("Blue", "Roll") else meetup.host, label)
    first, *_, last = [row["Seed"] for row in results(meetup)]
    assert first.endswith("-1") and last == "not revealed yet"
    meetup.tap(meetup.host, "Reveal")
    rows = results(meetup)
    assert [row["Seed"] == first for row in rows] == [True] * 3 + [False] * 2
    assert all(row["Seed"][:-2] in meetup.screen(meetup.host) for row in rows)
    for label in ("Twist", "Next", "Pause"):
        meetup.tap(meetup.host, label)
        links = re.findall(r'href="(play[^"]*)', meetup.screen(PHONE))
        assert len(links) == 2
    for link, own in zip(links, (rows[:3], rows[3:]), strict=True):
        score = Counter(row["Winner"] for row in own)
        told = f"After {len(own)} rolls: you won {score['Room']}, the house {score['House']}"
        assert told in text_of(visit(html.unescape(link)))


def test_a_removed_players_vote_leaves_the_results_until_undo(meetup):
    meetup.reply(PHONE, ["name", "Ann"])
    meetup.tap(meetup.host, "Start")
    meetup.tap(PHONE, "Red")
    meetup.tap(meetup.host, "Remove")
    assert results(meetup) == [] and "Ann" not in meetup.screen(meetup.host)
    meetup.tap(meetup.host, "Undo removal")
    assert [(row["Player"], row["Die"]) for row in results(meetup)] == [("Ann", "Red")]


def test_a_move_that_the_store_missed_is_asked_for_again(meetup, monkeypatch):
    def fail(*_):
        raise StoreDownError("Down")

    assert "again" not in meetup.reply(PHONE, ["name", "House"])
    monkeypatch.setattr(Store, "play", fail)
    assert meetup.reply(PHONE, ["name", "Ann"])["again"]
