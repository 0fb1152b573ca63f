from dicecore.questions.pages import PAGES
from tests.browser.acting import go

PICTURES = ".js-plotly-plot, figure.square img, .cards img, .answer .shares, .dice"


def test_a_phone_shows_the_answer_and_a_picture_without_scrolling(visit):
    page = visit("", width=390)
    for name in [name for name in PAGES if name not in ("home", "room")]:
        go(page, name)
        answer = page.locator(".answer").first.bounding_box()
        boxes = filter(None, (one.bounding_box() for one in page.locator(PICTURES).all()))
        assert answer["y"] + answer["height"] < 700, name
        assert min(box["y"] for box in boxes) < 640, name
