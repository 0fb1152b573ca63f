"""A meetup's phones share one address. With no connection named, they come by plain HTTP."""

import pytest

from dicecore import dice_set, limits
from dicecore.errors import NoSuchRoomError
from dicecore.questions.room import exchange
from dicecore.rooms.door import Door
from dicecore.rooms.store import Store


class Hall:
    def __init__(self, url):
        self.url, self.now = url, 0.0
        self.door = Door(Store(url), lambda: self.now)
        self.code, self.host = self.door.open(dice_set("grime"), "the host's hotspot")

    def say(self, secret, *move, code=None, connection="", address="hall"):
        device = exchange.Device(code or self.code, address, "", connection=connection)
        try:
            return str(exchange.reply(self.door, device, exchange.Said(secret, list(move))))
        except NoSuchRoomError as error:
            return str(error)

    def names(self):
        with Store(self.url).reading(self.code) as room:  # as after a restart
            return [player.name for player in room.present]


@pytest.fixture
def hall(tmp_path):
    return Hall(f"sqlite:///{tmp_path}/rooms.sqlite")


@pytest.mark.parametrize("is_connected", [True, False])
def test_everyone_gets_in_while_one_phone_types_wrong_codes(hall, is_connected):
    secret, line = ("", "line") if is_connected else ("clumsy", "")
    told = [hall.say(secret, code=f"A{n}", connection=line) for n in range(300)]
    assert sum("no room" in words for words in told) == limits.WRONG_CODES
    for n in range(99):
        hall.say(f"phone {n}", connection=f"line {n}" * is_connected)
    hall.say("clumsy", connection=line)
    assert len(hall.names()) == 100


def test_a_guesser_with_many_secrets_learns_nothing_and_keeps_nobody_out(hall):
    other, _ = hall.door.open(dice_set("grime"), "elsewhere")
    hall.say("phone 0")
    told = [hall.say(f"mask {n}", code=f"A{n}") for n in range(300)]
    assert sum("no room" in words for words in told) == limits.WRONG_CODES_AT_ADDRESS
    assert hall.say("mask", code=other) == told[-1] and "Too many" in told[-1]
    for n in range(99):
        hall.say(f"phone {n}")
    assert len(hall.names()) == 99


def test_one_connection_cannot_fill_a_room(hall):
    told = [hall.say(f"mask {n}", connection="line") for n in range(300)]
    assert len(hall.names()) == limits.SEATS_PER_CONNECTION and "already joined" in told[-1]


def test_seats_that_were_only_taken_go_to_newcomers(hall):
    hall.say("ann")
    hall.say("ann", "name", "Ann")
    hall.say("watchful")
    for n in range(300):
        hall.say(f"mask {n}")
    assert "room is full" in hall.say("phone 0")
    hall.now += limits.QUIET_SECONDS + 1
    hall.say("watchful")
    for n in range(98):
        hall.say(f"phone {n}")
        hall.say(f"phone {n}", "name", f"Guest {n}")
    assert "room is full" in hall.say("late")
    assert hall.names() == ["Ann", "Player 2", *(f"Guest {n}" for n in range(98))]
    hall.door.play(hall.code, hall.host, ["remove", 3])
    assert "Guest 0" not in hall.names() and len(hall.names()) == 99


def test_a_visitor_cannot_choose_a_seat_to_take(hall):
    hall.say("ann")
    hall.door.play(hall.code, "bob", ["join", 1])
    assert hall.names() == ["Player 1", "Player 2"]


def test_the_host_clears_a_flood_that_plays_with_one_tap(hall):
    for name in ("Ann", *(f"Mask {n}" for n in range(98))):
        hall.say(name)
        hall.say(name, "name", name)
    assert "false players" not in hall.say(hall.host)
    hall.say("last mask")
    assert "false players" in hall.say(hall.host)
    assert "Only the host" in hall.say("Mask 0", "remove-from", 1)
    hall.say(hall.host, "remove-from", 2)
    hall.say("Mask 0")
    hall.say("bob")
    assert hall.names() == ["Ann", "Player 101"]
