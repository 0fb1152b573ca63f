"""From an edit to the last chart drawn, in Chromium, beside another commit.

Each edit is one that the server hasn't seen, so its cache doesn't help.
"""

import re
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Page

from benchmarks.commits import Commit
from benchmarks.measure import duration, header, row, time_ratio
from benchmarks.servers import chromium, dashboard, dashboard_at, settle

EDITS = 15
WARM_UP = 2
Edit = Callable[[Page, int], None]

# The clock starts at the key press or click, and stops after the frame that last changes a chart.
_WATCH = """() => {
    const read = () => document.querySelector('.answer')?.textContent;
    const before = read();
    let start;
    window.watcher?.disconnect();
    window.times = {};
    for (const kind of ['keydown', 'click'])
        addEventListener(kind, event => { start ??= event.timeStamp }, {capture: true, once: true});
    const note = name => requestAnimationFrame(() => setTimeout(() => {
        times[name] = performance.now() - start;
    }));
    let answered = false;
    window.watcher = new MutationObserver(changes => {
        if (!answered && read() && read() !== before) answered = (note('answer'), true);
        const drawn = ({target}) => target.closest?.('.js-plotly-plot, figure.square')
            || target.querySelector?.(':scope > figure.square');
        if (changes.some(drawn)) note('charts');
    });
    watcher.observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def typing(label: str, text: Callable[[int], str]) -> Edit:
    def edit(page: Page, n: int) -> None:
        field = page.locator(f'input[aria-label^="{label}"]')
        field.fill(text(n))
        page.wait_for_timeout(100)
        page.evaluate(_WATCH)
        field.press("Enter")

    return edit


def pressing(pattern: Callable[[int], str]) -> Edit:
    def edit(page: Page, n: int) -> None:
        page.evaluate(_WATCH)
        page.locator("button").filter(has_text=re.compile(pattern(n)), visible=True).click()

    return edit


def wishing(page: Page, n: int) -> None:
    names = [f"{letter}{n}" for letter in "ABCDEFG"[: 3 + n % 5]]
    field = page.locator("textarea")
    field.fill(" beats ".join([*names, names[0]]))
    page.keyboard.down("Control")
    page.wait_for_timeout(100)
    page.evaluate(_WATCH)
    page.keyboard.press("Enter")
    page.keyboard.up("Control")


PAGES: dict[str, Edit] = {
    "distributions": typing("Roll 1", lambda n: f"3d6+{n}"),
    "matchup": typing("First roll", lambda n: f"8d4+{n}"),
    "risk_battle": typing("A", lambda n: str(20 + n)),  # Armies, once Attackers
    "risk_round?rules=house": typing("Attacker's die size", lambda n: f"{6 + n % 6},{3 + n // 6}"),
    "tournament?set=extended_efron&size=4": typing("Number of dice", lambda n: str(4 + n)),
    "picker?set=nineteen&rival=A": pressing(lambda n: f"^{'ABCDEFGHIJKLMNOPQRS'[n]}(?![A-Za-z])"),
    "play?pick=Red&seed=a&played=20": pressing(lambda n: "^Roll 10$"),
    "designer?task=wishes": wishing,
}


def timed(page: Page, edit: Edit, n: int) -> tuple[float, float]:
    """Seconds to the last chart, and to the answer."""
    page.bring_to_front()
    edit(page, n)
    page.wait_for_function("times.answer")
    settle(page)
    page.wait_for_timeout(400)
    times = page.evaluate("times")
    return max(times.values()) / 1000, times["answer"] / 1000


def main(other: Commit) -> None:
    change = f"Time against {other.name}"
    header("Page", "Last chart", change, "Answer", change)
    with dashboard() as ours, dashboard_at(other) as theirs, chromium() as browser:
        for path, edit in PAGES.items():
            tabs = [browser.new_page(viewport={"width": 1440, "height": 900}) for _ in "ab"]
            for tab, server in zip(tabs, (ours, theirs), strict=True):
                tab.goto(f"{server.url}/{path}")
                settle(tab)
            rounds = [
                [time for tab in tabs for time in timed(tab, edit, n)]
                for n in range(1, WARM_UP + EDITS + 1)
            ]
            now, answer, then, answer_then = map(median, zip(*rounds[WARM_UP:], strict=True))
            row(
                path.partition("?")[0],
                duration(now),
                time_ratio(now, then),
                duration(answer),
                time_ratio(answer, answer_then),
            )
            for tab in tabs:
                tab.close()
