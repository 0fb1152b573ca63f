import http.client
import io
from html.parser import HTMLParser
from urllib.parse import quote, urlsplit

import pytest
from PIL import Image, ImageColor

from benchmarks import servers
from dicecore.charts.shapes import Label
from dicecore.charts.sketch.sketching import sketch
from dicecore.dashboard.previews.card import card
from dicecore.dashboard.previews.preview import Preview, preview_of
from dicecore.questions.gist import gist
from dicecore.questions.pages import PAGES
from dicecore.questions.programs.examples import EXAMPLES, view_for
from dicecore.rolls.recipes import RECIPES
from dicecore.sets.catalogue import CATALOGUE
from tests.asking import keys_of
from tests.released.test_links import LINKS, SEEDED_GAMES
from tests.visiting import text_of, visit


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.graph = [], {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names.append(tag)
        if (found := dict(attributes)).get("property"):
            self.graph[found["property"]] = found["content"]


@pytest.fixture(scope="module")
def server():
    with servers.dashboard(env={"STREAMLIT_SERVER_BASE_URL_PATH": "dice"}) as running:
        yield running
        assert len(running.family()) == 1, "a preview started a worker"
        assert "Traceback" not in running.log.read_text()


def fetched(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    assert response.status == 200
    return response.read()


def test_previews(server):
    """One test, since each process that took part of it would start a server."""
    proxy = {"Host": "dice.example", "X_Forwarded_Proto": "https"}
    html = fetched(server, "/dice/matchup?a=d8&b=d6", **proxy).decode()
    graph = Tags(html).graph
    assert "<title>Matchup · dicecore</title>" in html and "<strong>56.25%</strong>" in html
    assert graph["og:title"] == "d8 beats d6, winning 56.25% of the time."
    assert graph["og:image"] == "https://dice.example/dice/matchup.png?a=d8&b=d6"
    assert graph["og:url"] == "https://dice.example/dice/matchup?a=d8&b=d6"
    picture = fetched(server, "{0.path}?{0.query}".format(urlsplit(graph["og:image"])))
    assert Image.open(io.BytesIO(picture)).size == (1200, 630)
    assert "57.31%" in Tags(fetched(server, "/dice/").decode()).graph["og:title"]

    plain = fetched(server, "/dice/matchup.png?a=2d")
    assert plain != picture
    for query in ("a=3000d100", "a=%FF%00", "a=d6&value=" + "x" * 9000 + "&b=zz"):
        graph = Tags(fetched(server, f"/dice/matchup?{query}").decode()).graph
        assert graph["og:title"] == "Which roll comes out higher?"
        for path in (f"/dice/matchup.png?{query}", urlsplit(graph["og:image"]).path):
            assert fetched(server, path) == plain
    assert "og:title" in Tags(fetched(server, "/dice/designer?dice=9&faces=9").decode()).graph
    room = fetched(server, "/dice/room?code=BCDFG")
    assert room.replace(b"?code=BCDFG", b"", 1) == fetched(server, "/dice/room")

    name = quote('d8 # "><img src=x>\\1')
    odd = Tags(fetched(server, f"/dice/matchup?a={name}&b=d6", Host='"><img>').decode())
    assert odd.graph["og:title"].startswith('"><img src=x>\\1 beats') and "img" not in odd.names


@pytest.mark.parametrize(
    "link",
    [
        *[link for link in LINKS | SEEDED_GAMES if link][::4],
        "program?view=contest",
        "program?code=loop+N+over+{1..4}+{output+Nd4}&view=loop",
        "distributions?recipe=pbta",
        "distributions?roll=5&roll=d{0,1000000}",
        "matchup?a=(n)d6&b=(m)d8&value=n:1..3&value=m:1..3",
        *(f"risk_battle?ask={ask}&tally=1-1" for ask in ("follow", "defend", "path", "waves")),
    ],
)
def test_a_gist_is_what_its_page_says_and_is_on_its_card(link):
    page = link.partition("?")[0]
    found = gist(page, keys_of(link))
    assert found.answer.headline in text_of(visit(link))
    if found.chart:
        words = Preview(page, found.answer)
        drawn, plain = (_colours(card(one)) for one in (words._replace(chart=found.chart), words))
        shapes = sketch(found.chart, 400, 300, bare=True).shapes
        marks = {
            ImageColor.getrgb(shape.colour)
            for shape in shapes
            if shape.colour.startswith("#") and not isinstance(shape, Label)
        }
        assert any(drawn.get(c, 0) > plain.get(c, 0) + 200 for c in marks)


def _colours(picture):
    return {colour: count for count, colour in Image.open(io.BytesIO(picture)).getcolors(1 << 24)}


def test_whatever_we_ship_previews_with_its_answer():
    shipped = [
        *((page, {}) for page in PAGES if page != "room"),
        *(("distributions", {"recipe": [id]}) for id in RECIPES),
        *((page, {"set": [id]}) for id in CATALOGUE for page in ("tournament", "picker", "play")),
        *(("program", {"code": [code], "view": [view_for(t)]}) for t, code in EXAMPLES.items()),
    ]
    assert [asked for asked in shipped if not preview_of(*asked).answer] == []
    assert not preview_of("distributions", {"recipe": ["yahtzee"], "roll": ["3000d100"]}).answer
    assert not preview_of("designer", {"dice": ["12"], "faces": ["20"]}).answer
