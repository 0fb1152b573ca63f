"""From a scan to the first vote, on a phone at 1.6 Mbit/s and 150 ms, beside another commit."""

from statistics import median

import streamlit
from playwright.sync_api import Browser

from benchmarks.bad_network import bad_network
from benchmarks.commits import Commit
from benchmarks.links import SLOW_NETWORK
from benchmarks.measure import duration, header, row, time_ratio
from benchmarks.servers import chromium, dashboard, dashboard_at

RUNS = 5
# Taps a die in the first frame that shows one. The vote counts once the server has confirmed it.
_VOTE = """
window.times = {};
(function look() {
    const choice = document.querySelector(".choice");
    if (choice && !times.shown && choice.checkVisibility()) {
        times.shown = performance.now() / 1000;
        choice.click();
    }
    if (document.querySelector("[aria-pressed=true].choice"))
        times.voted = performance.now() / 1000;
    else requestAnimationFrame(look);
})();
"""


def voted(browser: Browser, link: str) -> tuple[float, float, float]:
    """Seconds to the dice and to the vote, and the kilobytes received over HTTP by then."""
    with browser.new_context(viewport={"width": 390, "height": 700}, has_touch=True) as context:
        page, sizes = context.new_page(), list[float]()
        page.add_init_script(_VOTE)
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_NETWORK | {"latency": 0})
        page.goto(link, wait_until="commit")
        page.wait_for_function("times.voted", timeout=120_000)
        times = page.evaluate("times")
        return times["shown"], times["voted"], sum(sizes) / 1000


def _guessing_room(browser: Browser, url: str) -> str:
    """Opened as a host does, so that each server keeps it in its own way. Gives its QR's link."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(f"{url}/room")
        page.get_by_role("button", name="Open a room").click()
        page.get_by_role("button", name="Start: guess").click()
        page.wait_for_selector(".room.in-guess")
        address = page.locator(".join .note").first.inner_text().split()[-1]
        return f"http://{address}?code={page.locator('.room-code').inner_text()}"


def main(other: Commit) -> None:
    with (
        dashboard() as ours,
        dashboard_at(other) as theirs,
        bad_network(ours) as to_ours,
        bad_network(theirs) as to_theirs,
        chromium() as browser,
    ):
        links = [_guessing_room(browser, proxy.url) for proxy in (to_ours, to_theirs)]
        # Chromium's own latency spares a WebSocket's messages, so a proxy delays everything.
        to_ours.round_trip = to_theirs.round_trip = SLOW_NETWORK["latency"] / 1000
        runs = [[voted(browser, link) for link in links] for _ in range(RUNS)]
    now, then = ([*map(median, zip(*side, strict=True))] for side in zip(*runs, strict=True))
    header("From the scan", "Now", f"Against {other.name}")
    row("To the dice", duration(now[0]), time_ratio(now[0], then[0]))
    row("To the first vote", duration(now[1]), time_ratio(now[1], then[1]))
    row("Received", f"{now[2]:,.0f} kB", f"{now[2] / then[2]:.2f} of {then[2]:,.0f} kB")
    print(f"\nBoth ran on Streamlit {streamlit.__version__}.")
