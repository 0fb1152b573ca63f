from itertools import count, cycle
from time import time

import pytest
from playwright.sync_api import expect

from benchmarks import servers
from dicecore import dice_set, limits
from dicecore.rooms.database import URL_VARIABLE
from dicecore.rooms.rules import Step
from dicecore.rooms.store import Store

HOST = "h" * 32
SIZES = [(1024, 768), (1280, 720), (1280, 800), (1440, 900), (1920, 1080)]
FAULTS = """() => {
    const boxes = '.stMain, html, .board > :is(.dice-left, .dice-right, .dice-wide), .board .sheet';
    const scrolling = [...document.querySelectorAll(boxes)].filter(
        box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1);
    const outside = [...document.querySelectorAll('.board > section')].filter(
        part => part.getBoundingClientRect().bottom > innerHeight);
    const small = [...document.querySelectorAll('.votes, .scores, .contests table')].filter(
        list => parseFloat(getComputedStyle(list).fontSize) < innerHeight / 60);
    const words = '.board summary, .steps-on button, .st-key-projector p';
    const covered = [...document.querySelectorAll(words)].filter(one => {
        const {left, right, top, height} = one.getBoundingClientRect();
        return [left + 3, right - 3].some(
            x => !one.contains(document.elementFromPoint(x, top + height / 2)));
    });
    return Object.entries({scrolling, outside, small, covered}).flatMap(
        ([fault, found]) => found.map(one => `${fault}: ${one.className || one.tagName}`));
}"""


@pytest.fixture(scope="module")
def hall(browser, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('hall')}/rooms.sqlite"
    with servers.dashboard(env={URL_VARIABLE: url}) as running:
        yield running, Store(url, count(time()).__next__)


def play_the_step(store, code, players):
    with store.reading(code) as room:
        step, dice, round = room.step, list(room.dice), room.rounds and room.round
    for who, die in zip(players, cycle(round.duels if round else dice)):
        if step is Step.GUESS:
            store.play(code, who, ["guess", die])
        elif step is Step.PICK:
            store.play(code, who, ["pick", round.id, die])
        elif step is Step.ROLL:
            for turn in range(3):
                store.play(code, who, ["roll", round.id, turn])


@pytest.mark.parametrize(
    ("set", "path"),
    [
        ("nineteen", "room?projector=1&"),
        ("grime", "room?"),
        ("go_first", "room?projector=1&"),
        ("oskar", "join?"),
    ],
)
def test_every_step_of_a_full_room_fits_the_screen(browser, hall, set, path):
    server, store = hall
    code = store.open(dice_set(set), HOST)
    players = [f"{number:032}" for number in range(limits.MAX_ROOM_PLAYERS)]
    for who in players:
        store.play(code, who, ["join"])
    for who, name in zip(players, ["Wilhelmina Wollaston", "Maximilian Mumford"], strict=False):
        store.play(code, who, ["name", name])
    faults = []
    with browser.new_context() as context:
        context.add_init_script(f"localStorage.setItem('dicecore-room-{code}', '{HOST}')")
        page = context.new_page()
        page.goto(f"{server.url}/{path}code={code}")
        for stage, step in enumerate(["lobby", "guess", *["pick", "roll", "reveal"] * 3]):
            play_the_step(store, code, players[:20])
            expect(page.locator(f".board.in-{step} .steps-on .main")).to_be_visible(timeout=60_000)
            if step == "roll":
                expect(page.locator(".headline .answer")).to_contain_text("60 rolls")
            is_like_the_last_round = 5 <= stage <= 7
            for width, height in [] if is_like_the_last_round else SIZES:
                page.set_viewport_size({"width": width, "height": height})
                faults += [(stage, step, width, height, one) for one in page.evaluate(FAULTS)]
            store.play(code, HOST, lambda room: ["next", room.stage])
    assert not faults
