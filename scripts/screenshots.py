"""Retake the pictures in docs/images. Run from the checkout: python -m scripts.screenshots"""

from benchmarks.servers import ROOT, chromium, dashboard, settle

SHOTS = {
    "matchup": ("matchup", 1280, 720),
    "tournament": ("tournament?set=grime", 1280, 740),
    "risk-battle": ("risk_battle", 1280, 700),
    "play": ("play?set=grime&seed=meetup&played=100", 390, 860),
}


def main() -> None:
    with dashboard() as server, chromium() as browser:
        for name, (path, width, height) in SHOTS.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(f"{server.url}/{path}")
            page.wait_for_selector(".main-svg")
            settle(page)
            page.wait_for_timeout(1000)
            page.screenshot(path=ROOT / "docs/images" / f"{name}.png")


if __name__ == "__main__":
    main()
