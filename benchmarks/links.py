"""A shared link, opened cold on a phone at 1.6 Mbit/s and 150 ms, beside another commit."""

from statistics import median

from playwright.sync_api import Browser

from benchmarks.commits import Commit
from benchmarks.measure import duration, header, row, time_ratio
from benchmarks.servers import Server, chromium, dashboard, dashboard_at

LINKS = ["matchup?a=9d4&b=6d6", "risk_battle?attackers=12&defenders=9", "tournament?set=grime"]
RUNS = 3
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
# Each is timed at the first frame that has it.
_WATCH = """
window.times = {};
(function look() {
    for (const [name, selector] of [["answer", ".answer"], ["chart", ".main-svg"]])
        if (document.querySelector(selector)) times[name] ??= performance.now() / 1000;
    requestAnimationFrame(look);
})();
"""


def opened(browser: Browser, server: Server, link: str) -> tuple[float, float]:
    """Seconds to the answer, and to the live chart."""
    with browser.new_context(viewport={"width": 390, "height": 700}) as context:
        page = context.new_page()
        page.add_init_script(_WATCH)
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_NETWORK)
        page.goto(f"{server.url}/{link}", wait_until="commit")
        page.wait_for_function("times.answer && times.chart", timeout=120_000)
        times = page.evaluate("times")
        painted = page.evaluate(
            "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        )
        return max(times["answer"], painted / 1000), times["chart"]


def main(other: Commit) -> None:
    change = f"Time against {other.name}"
    header("Link", "Answer", change, "Live chart", change)
    with dashboard() as ours, dashboard_at(other) as theirs, chromium() as browser:
        for link in LINKS:
            runs = [
                (*opened(browser, ours, link), *opened(browser, theirs, link)) for _ in range(RUNS)
            ]
            answer, chart, answer_then, chart_then = map(median, zip(*runs, strict=True))
            row(
                f"`{link}`",
                duration(answer),
                time_ratio(answer, answer_then),
                duration(chart),
                time_ratio(chart, chart_then),
            )
