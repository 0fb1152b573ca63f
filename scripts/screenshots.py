"""Retake the pictures in docs/images. Run from the checkout: python -m scripts.screenshots"""

from itertools import count
from tempfile import TemporaryDirectory
from time import time

from benchmarks.commits import ROOT
from benchmarks.servers import chromium, dashboard, settle
from dicecore import dice_set
from dicecore.dashboard import meetup
from dicecore.rooms.database import URL_VARIABLE
from dicecore.rooms.store import Store

SHOTS = {
    "matchup": ("matchup", 1280, 720),
    "tournament": ("tournament?set=grime", 1280, 740),
    "risk-battle": ("risk_battle", 1280, 800),
    "play": ("play?set=grime&pick=Red&seed=meetup&played=20", 390, 860),
    "room": ("room?projector=1&code={code}", 1280, 600),
}


def room_in_play(url: str) -> str:
    store, dice = Store(url, count(int(time())).__next__), dice_set("grime")
    code = store.open(dice, "host")
    for stage in range(3):
        store.play(code, "host", ["next", stage])
    for player in range(15):
        store.play(code, str(player), ["join"])
        store.play(code, str(player), ["pick", 2, list(dice)[player % len(dice)]])
    for turn in range(14):
        for player in range(15):
            store.play(code, str(player), ["roll", 2, turn])
    return code


def main() -> None:
    with TemporaryDirectory() as folder:
        code = room_in_play(url := f"sqlite:///{folder}/rooms.sqlite")
        env = {URL_VARIABLE: url, meetup.VARIABLE: "http://192.0.2.7:8501"}  # only shown
        with dashboard(env=env) as server, chromium() as browser:
            for name, (path, width, height) in SHOTS.items():
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(f"{server.url}/{path.format(code=code)}")
                page.wait_for_selector(".main-svg, .room svg")
                settle(page)
                page.wait_for_timeout(1000)
                page.screenshot(path=ROOT / "docs/images" / f"{name}.png")
                page.close()


if __name__ == "__main__":
    main()
