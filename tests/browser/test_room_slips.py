"""A host's slips, on both of a room's pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.acting import accessibility_faults, answer, control, press, tap


@pytest.mark.parametrize("path", ["room", "join"])
def test_no_slip_loses_anything(visit, server, network, path):
    board = visit("room")
    press(board, "Open a room")
    code = board.locator(".room-code").inner_text()
    phone = visit(f"{network.url}/room?code={code}" if path == "room" else "room", width=390)
    phone.goto(f"{network.url}/{path}?code={code}")

    field, mistake = phone.locator(".nickname input"), phone.locator(".nickname .problem")
    field.fill("House")
    expect(mistake).to_contain_text("The house has that name")
    assert 0 < mistake.bounding_box()["y"] - field.bounding_box()["y"] < 80
    expect(field).to_have_value("House")
    field.fill("Ann")
    expect(mistake).to_have_count(0)
    field.blur()

    press(board, "Players, and the room")
    press(board, "Let it host")
    for label in ("Start: guess the best die", "Next: pick a die", "Next: roll"):
        press(phone, label)
    for host in (board, phone):
        press(host, "Tally real dice")
    network.round_trip = 0.3
    for turn in range(10):
        tap(phone, "Won", times=2)
        press(board, "Lost")
        if turn == 4:
            network.cut(1, breaks=True)
    score = answer(board)
    expect(score).to_contain_text("Room 20, House 10", timeout=60_000)
    network.round_trip = 0
    press(board, "Undo my last tap")
    expect(score).to_contain_text("Room 20, House 9")

    press(phone, "Players, and the room")
    for slip, sign, cure in (
        ("Reveal", "No die is best", "Back"),
        ("Start again", "Scan the code", "Undo “Start again”"),
    ):
        press(phone, slip)
        expect(score).to_contain_text(sign)
        press(phone, cure)
        expect(score).to_contain_text("Room 20, House 9")
    press(board, "Players, and the room")  # the tally took its place
    press(board, "Remove")
    expect(answer(phone)).to_contain_text("removed you")
    press(board, "Undo removal")
    expect(phone.locator(".me")).to_contain_text("You are Ann")
    expect(control(phone, "Reveal")).to_be_visible()

    board.goto(f"{server.url}/{path}")
    expect(board.locator(".your-rooms")).to_contain_text(f"Room {code} · you host it")
    assert not accessibility_faults(board)
    press(board, f"Room {code}")
    expect(score).to_contain_text("Room 20, House 9")


@pytest.mark.parametrize("path", ["room", "join"])
def test_a_room_leaves_the_list_when_it_expires(visit, server, path):
    board = visit("room")
    press(board, "Open a room")
    code = board.locator(".room-code").inner_text()
    phone = visit(f"room?code={code}", width=390)
    phone.goto(f"{server.url}/{path}")
    expect(phone.locator(".your-rooms")).to_contain_text(f"Room {code} · you joined it")
    phone.add_init_script("{ const now = Date.now; Date.now = () => now() + 24 * 3600 * 1000; }")
    phone.reload()
    expect(phone.locator(".your-rooms")).to_have_text("")
