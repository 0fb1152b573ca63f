import csv
import html
import json
import re
from base64 import b64decode
from itertools import count

import pytest

from dicecore import dice_set
from dicecore.questions.room import exchange
from dicecore.rooms.door import Door
from dicecore.rooms.store import Store
from tests.visiting import press, text_of, visit

PHONE = "p" * 32


class Meetup:
    def __init__(self, url):
        self.door = Door(Store(url, count(1000).__next__))
        self.code, self.host = self.door.open(dice_set("grime"), "hall")

    def reply(self, secret, move=(), have=None, projector=False, wide=False):
        device = exchange.Device(self.code, "hall", "http://hall/room", projector)
        said = exchange.heard(
            {"secret": secret, "move": list(move), "have": have or {}, "wide": wide}
        )
        return exchange.reply(self.door, device, said)

    def screen(self, secret, **how):
        return "".join(markup for _, _, markup in self.reply(secret, **how)["parts"])

    def tap(self, secret, label):
        moves = re.findall(r'data-move="([^"]*)"[^>]*>(?:<b>)?([^<]*)', self.screen(secret))
        move = next(move for move, words in moves if words.startswith(label))
        return self.reply(secret, json.loads(html.unescape(move)))


@pytest.fixture
def meetup(tmp_path):
    found = Meetup(f"sqlite:///{tmp_path}/rooms.sqlite")
    found.reply(PHONE)
    return found


def test_seed_and_odds_wait_for_the_reveal_and_each_round_replays_in_play(meetup):
    meetup.tap(meetup.host, "Start")
    meetup.tap(PHONE, "Blue")
    for opening, odds in (("Next", "33.33%"), ("Twist", "41.67%"), ("Twist", "59.03%")):
        meetup.tap(meetup.host, opening)
        meetup.tap(PHONE, "Blue")
        meetup.tap(meetup.host, "Next")
        for _ in range(25):
            meetup.tap(PHONE, "Roll")
        with meetup.door.store.reading(meetup.code) as room:
            seed = room.round.seed
        sheet = b64decode(meetup.tap(meetup.host, "Download")["file"]).decode()
        hidden = meetup.screen(meetup.host) + meetup.screen(PHONE)
        assert seed not in hidden + sheet and odds not in hidden and meetup.host not in hidden
        meetup.tap(meetup.host, "Reveal")
        shown = meetup.screen(PHONE)
        assert seed in shown and odds in shown
        won, lost = re.search(r"You (\d+), the house (\d+)", shown).groups()
        replay = visit(html.unescape(re.findall(r'href="(play[^"]*)', shown)[-1]))
        assert f"After 25 rolls: you won {won}, the house {lost}" in text_of(replay)


def test_a_nickname_stays_text_on_screens_and_in_the_results(meetup):
    meetup.reply(PHONE, ["name", '=1+1<img src="x">'])
    meetup.tap(meetup.host, "Start")
    meetup.tap(PHONE, "Red")
    for secret in (PHONE, meetup.host):
        assert '<img src="x"' not in meetup.screen(secret) and "&lt;img" in meetup.screen(secret)
    sheet = b64decode(meetup.tap(meetup.host, "Download")["file"]).decode("utf-8-sig")
    assert list(csv.reader(sheet.splitlines()))[1][:3] == ["Guess", '\'=1+1<img src="x">', "Red"]


def test_a_projector_only_watches_and_a_phone_gets_no_results(meetup):
    assert "data-move" not in (board := meetup.screen("q" * 32, projector=True))
    assert "1 player in" in board
    for move in (["download"], ["next", 0], [[1]], ["name", " " * 5000]):
        reply = meetup.reply(PHONE, move)
        assert "file" not in reply and reply["problem"]


def test_a_large_screen_joins_only_when_it_asks_to(meetup):
    assert "1 player in" in meetup.screen("q" * 32, wide=True)
    assert "You are Player 2" in meetup.screen("q" * 32, wide=True, move=["join"])


def test_only_parts_that_changed_are_sent(meetup):
    have = {name: digest for name, digest, _ in meetup.reply(meetup.host)["parts"]}
    meetup.reply("q" * 32)
    assert {n for n, _, markup in meetup.reply(meetup.host, have=have)["parts"] if markup} == {
        "who",
        "manage",
    }


def test_the_page_opens_one_room_and_keeps_its_secret_out_of_the_link():
    app = press(visit("room?die=A:1+5&die=B:3"), "Open a room")
    (code,) = app.session_state["grants"]
    assert app.session_state["open"]["link"] == {"code": [code]}
    assert not visit(f"room?code={code.lower()}").error


@pytest.mark.parametrize(
    ("link", "words"),
    [("code=AAAAA", "no room AAAAA"), ("code=<b>", "no room “<b>”"), ("die=A:1", "at least two")],
)
def test_a_bad_link_is_named(link, words):
    assert words in text_of(visit(f"room?{link}"))


def test_with_the_store_down_other_pages_work(monkeypatch, tmp_path):
    door = Door(Store(f"sqlite:///{tmp_path}/no/such/folder.sqlite"))
    monkeypatch.setattr("dicecore.dashboard.room._door", door)
    assert "out of reach" in text_of(press(visit("room"), "Open a room"))
    assert "57.31%" in text_of(visit(""))
    reply = exchange.reply(door, exchange.Device("BCDFG", "hall", ""), exchange.Said(PHONE))
    assert "keeps trying" in reply["parts"][0][2]
