"""From an edit to the painted answer, in Chromium, beside a trivial Streamlit page.

Each edit is one that the server hasn't seen, so its cache doesn't help. The target is 2x.
"""

from collections.abc import Callable
from statistics import median

from playwright.sync_api import Page

from benchmarks.measure import header, row
from benchmarks.servers import chromium, dashboard, settle, streamlit_run

EDITS = 15
WARM_UP = 2
Edit = Callable[[Page, int], None]

# The clock starts at the key press or click, and stops after the frame that shows the answer.
_WATCH = """() => {
    const read = () => document.querySelector('.answer')?.textContent;
    const before = read();
    let start;
    for (const kind of ['keydown', 'click'])
        addEventListener(kind, event => { start = event.timeStamp }, {capture: true, once: true});
    window.answered = new Promise(done => new MutationObserver((_, observer) => {
        if (!read() || read() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document.body, {subtree: true, childList: true, characterData: true}));
}"""


def typing(label: str, text: Callable[[int], str]) -> Edit:
    def edit(page: Page, n: int) -> None:
        field = page.locator(f'input[aria-label^="{label}"]')
        field.fill(text(n))
        page.wait_for_timeout(100)
        page.evaluate(_WATCH)
        field.press("Enter")

    return edit


def pressing(label: Callable[[int], str]) -> Edit:
    def edit(page: Page, n: int) -> None:
        page.evaluate(_WATCH)
        page.locator("button").get_by_text(label(n), exact=True).filter(visible=True).click()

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
    "risk_battle": typing("Attackers", lambda n: str(10 + n)),
    "risk_round?rules=house": typing("Attacker's die size", lambda n: f"{6 + n % 6},{3 + n // 6}"),
    "tournament?set=extended_efron&size=4": typing("Number of dice", lambda n: str(4 + n)),
    "picker?set=nineteen&rival=A": pressing(lambda n: "ABCDEFGHIJKLMNOPQRS"[n]),
    "play": pressing(lambda n: "Roll 10"),
    "designer?task=wishes": wishing,
}


def timed(page: Page, edit: Edit, n: int) -> float:
    page.bring_to_front()
    edit(page, n)
    milliseconds = float(page.evaluate("window.answered"))
    settle(page)
    page.wait_for_timeout(400)
    return milliseconds


def main() -> None:
    header("Page", "Median", "Trivial page", "Ratio")
    trivial_edit = typing("Text", lambda n: "x" * n)
    with (
        dashboard() as ours,
        streamlit_run("benchmarks/trivial_page.py") as plain,
        chromium() as browser,
    ):
        for path, edit in PAGES.items():
            page, trivial = (
                browser.new_page(viewport={"width": 1440, "height": 900}) for _ in "ab"
            )
            for tab, url in ((page, f"{ours.url}/{path}"), (trivial, plain.url)):
                tab.goto(url)
                settle(tab)
            pairs = [
                (timed(page, edit, n), timed(trivial, trivial_edit, n))
                for n in range(1, WARM_UP + EDITS + 1)
            ]
            mine, yardstick = map(median, zip(*pairs[WARM_UP:], strict=True))
            ratio = f"{mine / yardstick:.1f}x{'' if mine <= 2 * yardstick else ', MISSED'}"
            row(path.partition("?")[0], f"{mine:.0f} ms", f"{yardstick:.0f} ms", ratio)
            page.close()
            trivial.close()
