import csv
import re

from playwright.sync_api import expect

from benchmarks import servers
from dicecore.rooms.database import URL_VARIABLE
from tests.browser.acting import accessibility_faults, answer, press, tap


def test_a_projector_and_three_phones_play_a_whole_room_across_a_restart(visit, tmp_path):
    env, port = {URL_VARIABLE: f"sqlite:///{tmp_path}/rooms.sqlite"}, servers.free_port()

    def step(host, label):
        host.locator(".steps-on .main", has_text=label).click()

    def pick_and_roll(host, phones):
        for phone in phones:
            expect(answer(phone)).to_contain_text("Tap one to take it")
            phone.locator(".choice").first.tap()
        expect(answer(board)).to_contain_text(f"{len(phones)} of {len(phones)} players picked")
        step(host, "Next: roll")
        for phone in phones:
            expect(phone.locator(".roll button")).to_be_enabled()
            tap(phone, "Roll", times=2)  # a double tap
            expect(phone.locator("[data-turn='1']")).to_be_visible()

    with servers.dashboard(env=env, port=port) as first:
        board = visit(f"{first.url}/room?projector=1")
        press(board, "Open a room")
        code = board.locator(".room-code").inner_text()
        phones = [visit(f"{first.url}/room?code={code}", width=390) for _ in range(3)]
        ann, _, cy = phones
        ann.goto(f"{first.url}/join?code={code}")  # the same player, on the plain page
        ann.locator(".nickname input").fill("<i>Ann</i>")  # and no Enter
        expect(board.locator(".names")).to_have_text("Player 3Player 2<i>Ann</i>")
        step(board, "Start")
        for phone in phones:
            phone.locator(".choice", has_text="Olive").tap()
        expect(answer(board)).to_contain_text("3 of 3 players voted")
        step(board, "Next: pick")
        pick_and_roll(board, phones)

    ann.locator(".roll button").tap()  # while there is no server
    with servers.dashboard(env=env, port=port) as second:
        expect(ann.locator("[data-turn='2']")).to_be_visible(timeout=60_000)
        cy.reload()
        expect(cy.locator(".me")).to_contain_text("You are Player 3")
        expect(cy.locator("[data-turn='1']")).to_be_visible()
        board.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=60_000)
        press(board, "Tally real dice")
        press(board, "Won")
        expect(board.locator(".real")).to_contain_text("1 roll tallied")
        assert sum(map(int, re.findall(r"\d+", board.locator("p.headline").inner_text()))) == 5
        assert not accessibility_faults(board) + accessibility_faults(ann)
        step(board, "Reveal")
        expect(answer(ann)).to_contain_text("No die is best")

        press(board, "Players, and the room")
        board.locator(".manage .buttons", has_text="Player 3").get_by_text("Remove").click()
        expect(answer(cy)).to_contain_text("removed you")
        board.locator(".manage .buttons", has_text="Ann").get_by_text("Let it host").click()
        for _ in range(2):
            step(ann, "Twist")
            pick_and_roll(ann, phones[:2])
            step(ann, "Reveal")
        expect(answer(board)).to_contain_text("Two rolls turn it round")
        with board.expect_download() as download:
            tap(board, "Download the results")
        rows = list(csv.DictReader(download.value.path().read_text("utf-8").splitlines()))
        rolled = sorted(row["Player"] for row in rows if row["Winner"])
        assert rolled == ["<i>Ann</i>"] * 4 + ["Player 2"] * 3 + ["Player 3", "Real dice"]

        secret = board.evaluate(f"localStorage.getItem('dicecore-room-{code}')")
        press(board, "Share")
        expect(board.locator(".share .address")).to_have_text(f"{second.url}/join?code={code}")
        assert len(secret) == 32 and secret not in board.content() + board.url
        assert "Traceback" not in second.log.read_text()
