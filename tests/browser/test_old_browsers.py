"""Chromium, with what an older browser lacks taken away."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import servers
from dicecore.questions.pages import PAGES
from tests.browser.acting import answer, downloaded, enter, go

SAFARI_17 = Path(__file__).with_name("safari_17.js")
SAFARI_16 = """window.RegExp = new Proxy(RegExp, {
    apply: (_, self, parts) => new RegExp(...parts),
    construct(Real, parts) {
        if (parts[1]?.includes('v')) throw new SyntaxError('Invalid flags');
        return new Real(...parts);
    },
})"""
FIREFOX_120 = "CSS.supports = condition => !condition.includes(':has(')"


def as_safari_17(crashes):
    def prepare(page):
        page.add_init_script(path=SAFARI_17)
        page.on("pageerror", lambda error: crashes.append(error))

    return prepare


def test_every_page_runs_in_safari_17_under_streamlit_run(visit):
    crashes = []
    with servers.streamlit_run() as hosted:
        page = visit(f"{hosted.url}/matchup?a=d8&b=d6", width=390, before=as_safari_17(crashes))
        assert page.evaluate("[].keys().toArray") is None
        expect(answer(page)).to_contain_text("56.25%")
        for name in PAGES:
            go(page, "" if name == "home" else name)
            expect(page.locator(".headline").first).to_be_visible()
            expect(page.locator(".stException")).to_have_count(0)
        assert crashes == []


def test_safari_17_asks_and_saves_under_the_command(visit):
    crashes = []
    page = visit("matchup?a=d4&b=d6", width=390, before=as_safari_17(crashes))
    enter(page, page.locator(".stTextInput input").first.get_attribute("aria-label"), "d8")
    expect(answer(page)).to_contain_text("56.25%")
    servers.settle(page)
    assert downloaded(page, ".png").startswith(b"\x89PNG")
    expect(page.get_by_text("too old")).to_have_count(0)
    assert crashes == []


@pytest.mark.parametrize(
    ("lacks", "path", "answers"),
    [
        (SAFARI_16, "matchup?a=d8&b=d6", ["56.25%"]),
        (FIREFOX_120, "matchup?a=d8&b=d6&projector=1", ["56.25%"]),
        (SAFARI_16, "designer", []),
    ],
    ids=["an answer", "a projector", "no answer"],
)
def test_a_browser_that_is_too_old_is_told_so(browser, server, lacks, path, answers):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(lacks)
        page.goto(f"{server.url}/{path}", wait_until="commit")
        expect(page.get_by_role("alert")).to_contain_text("too old to run dicecore")
        expect(page.get_by_text("Loading the rest")).to_be_hidden()
        expect(page.locator(".answer:visible")).to_contain_text(answers)
        page.wait_for_function("document.readyState == 'complete'")
        expect(page.locator("#root")).to_have_count(0)  # so Streamlit can't start over it
