"""On a phone, a game's buttons stay where they are from the first tap to the last."""

import pytest
from playwright.sync_api import expect

from benchmarks.servers import settle
from tests.browser.acting import answer, tap

BOXES = """() => [...document.querySelectorAll('.stColumn .stButton button')].map(button => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x, y + document.querySelector('.stMain').scrollTop, width, height].map(Math.round);
})"""
GAMES = {
    "risk_battle?ask=follow&attackers=5&defenders=4": (
        ["One each", "I lost 1", "They lost 2", "I lost 1", "Roll to the end"],
        "percentile",
    ),
    "play?pick=Red&seed=a": (["Roll 1", "Roll 10", "Finish the match", "Roll 100"], "After 120"),
    "play?set=miwin&pick=III&pick=IV&rolls=2&seed=a": (["Roll 1", "Finish the match"], "After 20"),
    f"play?set=oskar&pick=A&pick=B&game=real&tally={'hvt' * 6}h&tally={'vht' * 6}v": (
        ["Player 1 won", "Player 2 won"],
        "After 20",
    ),
}


@pytest.mark.parametrize("link", GAMES)
def test_no_button_moves_during_a_game(visit, link):
    page, (taps, ending) = visit(link, width=390), GAMES[link]
    at_first = page.evaluate(BOXES)
    assert len(at_first) >= 5
    for label in taps:
        before = answer(page).text_content()
        tap(page, label)
        expect(answer(page)).not_to_have_text(before)
        settle(page)
        assert page.evaluate(BOXES) == at_first, label
    expect(answer(page)).to_contain_text(ending)
