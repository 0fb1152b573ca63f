"""In Community Cloud's frame: the app stays inside it, and hands out the public address."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import servers
from benchmarks.servers import settle
from dicecore.formats.markup import code_html
from tests.asking import keys_of
from tests.browser.acting import answer, enter, press, save
from tests.browser.cloud import community_cloud


@pytest.fixture(scope="module")
def cloud(browser, needs_nginx):
    with servers.streamlit_run() as app, community_cloud(app) as host:
        yield host


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        yield context.new_page()


def app_in(page):
    page.frame_locator("[name=app]").locator("h1.question").wait_for(timeout=60_000)
    settle(page.frame("app"))
    return page.frame("app")


def check_code(place, address):
    wanted = re.search(r'src="([^"]+)"', code_html(address))[1]
    expect(place.locator("img[src^='data:']").first).to_have_attribute("src", wanted)


def check_share(app, address):
    press(app, "Share")
    expect(app.locator(".share .address")).to_have_text(address)
    check_code(app.locator(".share"), address)
    settle(app)
    app.page.keyboard.press("Escape")


@pytest.mark.parametrize("embed", ["", "embed=true&embed_options=dark_theme"])
def test_links_cells_and_back_stay_in_the_frame_and_the_address_bar_follows(cloud, page, embed):
    def check_at(name, words):
        expect(answer(app)).to_contain_text(words)
        settle(app)
        assert urlsplit(app.url).path == f"/~/+/{name}"
        assert keys_of(f"?{embed}").items() <= keys_of(app.url).items()
        page.wait_for_function(
            "name => location.pathname == `/${name}` && location.search == app.location.search",
            arg=name,
        )

    page.goto(f"{cloud.url}/tournament?set=grime&{embed}".rstrip("&"))
    app = app_in(page)
    check_share(app, f"{cloud.url}/tournament?set=grime")
    press(app, "Open it in Matchup →")
    check_at("matchup", "Red beats Blue")
    page.evaluate("history.back()")
    check_at("tournament", "Red → Blue → Olive")
    press(app, "Play against the house →")
    check_at("play", "Pick any die")
    press(app, "dicecore")
    check_at("", "beats")
    page.evaluate("history.back()")
    check_at("play", "Pick any die")
    page.reload()
    app = app_in(page)
    check_at("play", "Pick any die")


def test_embedded_in_another_site_it_shares_the_public_address_and_downloads(cloud, page):
    other_site = f"http://127.0.0.1:{servers.free_port()}/"
    embedding = (
        f'<iframe name="app" src="{cloud.url}/~/+/matchup?embed=true" width="1400" height="850">'
    )
    page.route(other_site, lambda route: route.fulfill(body=embedding, content_type="text/html"))
    page.context.grant_permissions(["local-network-access"])
    page.goto(other_site)
    app = app_in(page)
    enter(app, "First roll", "7d6")
    check_share(app, f"{cloud.url}/matchup?a=7d6")
    with page.expect_download() as download:
        save(app, ".csv")
    assert "7d6" in download.value.path().read_text()


def test_a_rooms_code_leads_a_phone_to_the_public_address(cloud, page):
    page.goto(f"{cloud.url}/room")
    app = app_in(page)
    press(app, "Open a room")
    address = f"{cloud.url}/room?code={app.locator('.room-code').inner_text()}"
    check_code(app.locator(".stMain"), address)
    with page.context.browser.new_context(viewport={"width": 390, "height": 700}) as phone:
        (guest := phone.new_page()).goto(address)
        expect(app_in(guest).locator(".nickname input")).to_be_visible()
