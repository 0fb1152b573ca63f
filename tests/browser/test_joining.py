"""The plain page that a room's QR code opens."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks import servers
from dicecore import dice_set, limits
from dicecore.rooms.database import URL_VARIABLE
from dicecore.rooms.store import Store
from tests.browser import engines
from tests.browser.acting import accessibility_faults, answer, press

HOST = "h" * 32
JSON = {"content-type": "application/json"}


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport={"width": 390, "height": 700}, has_touch=True) as context:
        yield context.new_page()


def guessing_room(visit, root):
    """The big screen, and the link that it shows."""
    board = visit(f"{root}/room?projector=1")
    press(board, "Open a room")
    press(board, "Start: guess the best die")
    expect(answer(board)).to_contain_text("Which die is best?")
    address = board.locator(".join .note").first.inner_text().split()[-1]
    return board, f"http://{address}?code={board.locator('.room-code').inner_text()}"


def vote(phone, die):
    phone.locator(".choice", has_text=die).tap()


def test_a_scan_loads_little_and_is_the_same_player_on_both_pages(visit, server, phone):
    board, link = guessing_room(visit, server.url)
    assert link.startswith(f"{server.url}/join?code=")
    asked = set()
    phone.on("request", lambda request: asked.add(request.url))
    assert len(phone.goto(link).body()) < 100_000
    vote(phone, "Olive")
    expect(answer(board)).to_contain_text("1 of 1 player voted")
    assert asked == {link}
    for scheme in ("light", "dark"):
        phone.emulate_media(color_scheme=scheme)
        expect(phone.locator(".choice").first).to_be_enabled()
        assert not accessibility_faults(phone)
    phone.goto(link.replace("/join", "/room"))
    expect(phone.locator(".room")).to_contain_text("You voted for Olive", timeout=60_000)


def test_a_wrong_code_can_be_corrected_and_a_vote_outlasts_an_outage(visit, server, network, phone):
    _, link = guessing_room(visit, server.url)
    phone.goto(f"{network.url}/join?code=AAAAA")
    for mistake, kept, typed in (
        ("no room AAAAA", "AAAAA", '"><b>x'),
        ("a code has 5 letters", '"><b>x', f" {link[-5:].lower()}"),
    ):
        expect(phone.locator("#mistake")).to_contain_text(mistake)
        expect(phone.locator("#code")).to_have_value(kept)
        assert not accessibility_faults(phone)
        phone.locator("#code").fill(typed)
        press(phone, "Join")
    expect(answer(phone)).to_contain_text("Tap one to vote")
    network.round_trip = 0.6
    network.cut(5, breaks=True)
    vote(phone, "Red")
    expect(phone.locator(".problem")).to_contain_text("Waiting for the network")
    expect(answer(phone)).to_contain_text("You voted for Red")
    expect(phone.locator(".problem")).to_be_hidden()


def test_behind_nginx_under_a_prefix_a_phone_outlasts_its_replica(phone, needs_nginx, tmp_path):
    url = f"sqlite:///{tmp_path}/rooms.sqlite"
    env = {URL_VARIABLE: url, "STREAMLIT_SERVER_BASE_URL_PATH": "dice"}
    expired = Store(url, lambda: 0)
    code = Store(url).open(dice_set("grime"), HOST)
    Store(url).play(code, HOST, ["next", 0])
    with (
        servers.dashboard(env=env) as first,
        servers.dashboard(env=env) as second,
        servers.nginx(first, second) as proxy,
    ):
        assert phone.request.get(f"{proxy.url}/join").status == 404
        phone.goto(f"{proxy.url}/dice/join?code={expired.open(dice_set('grime'), HOST)}")
        expect(phone.locator("#mistake")).to_contain_text("has expired")
        phone.locator("#code").fill(code)
        press(phone, "Join")
        vote(phone, "Red")
        expect(answer(phone)).to_contain_text("You voted for Red")
        first.stop()
        second.stop()
        vote(phone, "Blue")
        with servers.dashboard(env=env, port=second.port):
            expect(answer(phone)).to_contain_text("You voted for Blue")
            expect(phone.locator(".me")).to_contain_text("Player 1")


def test_a_malformed_message_is_refused(server, phone):
    good = {"secret": HOST, "move": [], "have": {}}
    for status, data, headers in (
        (200, good, JSON),
        (415, good, {"content-type": "text/plain"}),
        (413, good | {"move": ["x" * 20_000]}, JSON),
        (400, good | {"address": "http://["}, JSON),
        (400, b"[" * 9_000, JSON),
        (200, good | {"secret": "\ud800" * 20}, JSON),
        (400, b"\xff", JSON),
        (400, b"[]", JSON),
    ):
        sent = phone.request.post(f"{server.url}/join?code=AAAAA", data=data, headers=headers)
        assert sent.status == status


def test_the_doors_limits_hold(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms.sqlite"
    code, unseen = (Store(url).open(dice_set("grime"), HOST) for _ in range(2))
    with (
        servers.dashboard(env={URL_VARIABLE: url}) as server,
        closing(HTTPConnection("127.0.0.1", server.port)) as line,
    ):

        def say(code, number, address=""):
            message = json.dumps({"secret": f"{number:032}", "move": [], "have": {}})
            headers = JSON | ({"x-forwarded-for": address} if address else {})
            line.request("POST", f"/join?code={code}", message, headers)
            return line.getresponse().read().decode()

        seated = ["You are Player" in say(code, number) for number in range(5)]
        assert sum(seated) == limits.SEATS_PER_CONNECTION
        assert all("You are Player" in say(code, n, "hall") for n in range(5, 10))  # by a proxy
        for number in range(limits.WRONG_CODES_AT_ADDRESS):
            wrong = "AA" + f"{number:03}".translate(str.maketrans("0123456789", "ABCDEFGHIJ"))
            assert "missing" in say(wrong, number, "hall")
        assert "Too many wrong codes" in say(unseen, 10, "hall")
        assert "You are Player" in say(code, 11, "hall")
        assert "You are Player" in say(unseen, 12, "elsewhere")


def test_a_browser_that_cannot_read_the_script_is_told_so(server, phone):
    link = f"{server.url}/join?code=AAAAA"
    unreadable = phone.request.get(link).text().replace("??=", "?!=")
    phone.route(link, lambda route: route.fulfill(body=unreadable, content_type="text/html"))
    phone.goto(link)
    expect(answer(phone)).to_contain_text("too old")


def test_webkit_joins_and_votes(visit, server):
    board, link = guessing_room(visit, server.url)
    with engines.webkit() as driver:
        driver.set_window_size(500, 800)  # a wide window only watches
        driver.get(link)
        WebDriverWait(driver, 30).until(lambda _: driver.find_element("css selector", ".choice"))
        driver.execute_script("document.querySelector('.choice').click()")
        expect(answer(board)).to_contain_text("1 of 1 player voted")


def test_under_streamlit_run_phones_join_on_the_rooms_own_page(visit):
    with servers.streamlit_run() as hosted:
        board, link = guessing_room(visit, hosted.url)
        assert link.startswith(f"{hosted.url}/room?code=")
        vote(visit(link, width=390), "Red")
        expect(answer(board)).to_contain_text("1 of 1 player voted")
